import { anyOf } from '../../../common/patterns';

export const CI = anyOf(
  /^\.github\/(workflows|actions)\/|(^|\/)(\.gitlab-ci\.yml|\.travis\.yml|azure-pipelines\.ya?ml|bitbucket-pipelines\.yml|Jenkinsfile|\.drone\.yml|\.?appveyor\.yml|cloudbuild\.ya?ml)$/,
  /^\.(circleci|buildkite|woodpecker|ci|gitea\/workflows|forgejo\/workflows|gitlab\/ci)[/.]/,
);

export const GIT_HOOKS =
  /(^|\/)(\.husky|\.githooks|\.git-hooks|githooks|\.lefthook)\/|(^|\/)(\.pre-commit-config\.ya?ml|\.?lefthook[\w-]*\.ya?ml|\.huskyrc[.\w]*|\.lintstagedrc[.\w]*|\.gitmodules)$/;

export const AGENT_SETTINGS = anyOf(
  /(^|\/)\.(claude|codex|cursor|windsurf|gemini|continue|roo|agents|devcontainer)\/|^\.github\/(copilot-instructions\.md|instructions\/|CODEOWNERS)|^CODEOWNERS$/,
  /(^|\/)((AGENTS|CLAUDE|GEMINI)(\.\w+)?\.md|\.mcp\.json|\.(cursor|windsurf|cline)rules|\.aider\.conf\.yml|opencode\.jsonc?|\.envrc|\.vscode\/(tasks|mcp)\.json)$/,
);

/** Files that only set up a test runner, a type checker, a linter or coverage. */
export const CHECKER_SETTINGS = anyOf(
  /(^|\/)((jest|vitest|playwright|cypress|karma|eslint|stylelint|ava|nyc)\.conf(ig)?(\.\w+)+|[tj]sconfig[\w.-]*\.json|biome\.jsonc?|pyrightconfig\.json)$/,
  /(^|\/)\.?(eslintrc|mocharc|nycrc|c8rc|stylelintrc|oxlintrc|coveragerc|flake8|pylintrc|golangci|rubocop|codecov)(\.\w+)?$/,
  /(^|\/)\.?((pytest|mypy|tox)\.ini|(ruff|clippy|tarpaulin|nextest)\.toml|phpunit\.xml(\.dist)?)$/,
  /(^|\/)\.?(phpstan\.neon(\.dist)?|psalm\.xml|(detekt|swiftlint|analysis_options)\.ya?ml|sonar-project\.properties|simplecov|credo\.exs)$/,
);

/** Files that set up checks among other things. */
export const BUILD_SETTINGS =
  /(^|\/)(package\.json|deno\.jsonc?|(vite|next)\.config\.\w+|pyproject\.toml|setup\.cfg|conftest\.py|Cargo\.toml|\.cargo\/config\.toml|pom\.xml|[\w-]+\.gradle(\.kts)?|gradle\.properties|[\w.-]+\.([cf]sproj|props|runsettings))$/;

/** Files that hold commands. */
export const SCRIPTS = anyOf(
  /(^|\/)(package\.json|deno\.jsonc?|composer\.json|(GNU)?[mM]akefile|[jJ]ustfile|Taskfile\.ya?ml|(tox|pytest)\.ini|pyproject\.toml|setup\.cfg|\.mvn\/maven\.config|\.rspec|Rakefile|CMakeLists\.txt)$/,
  /(^|\/)[\w-]*(test|check|lint|ci|verify)[\w-]*\.(ba)?sh$/,
  /\.gradle(\.kts)?$/,
  CI,
  GIT_HOOKS,
);

/** Schemas, API definitions and migrations. */
export const SCHEMA_FILE = anyOf(
  /\.(proto|prisma|avsc|avdl|thrift|graphqls|xsd|wsdl|fbs|capnp|smithy|tsp|raml|dbml|cql)$/i,
  /(^|[/.])(schema|structure)\.(graphql|gql|sql|rb)$|(^|[/.])schema\.(json|ya?ml)$|(^|\/)(schemas?|ddl)\/.*\.(sql|json)$/,
  /(^|[/.])(openapi|swagger|asyncapi)[\w.-]*\.(ya?ml|json)$|(^|\/)openapi\/.*\.(ya?ml|json)$/,
  /(^|\/)(migrations?|migrate|alembic\/versions|db\/changelog|drizzle)\/(.*\/)?([vm]?\d|[\da-f]{12}|version\d|[^/]*\.(sql|xml)$)/,
);
