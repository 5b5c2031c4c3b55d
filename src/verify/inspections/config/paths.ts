import { anyOf } from '../../../common/patterns';

export const CI = anyOf(
  // A spell checker keeps its lists of words among the actions.
  /^\.github\/(workflows|actions)\/(?!spell[\w-]*\/(expect|allow)[\w/-]*\.txt$)/,
  /(^|\/)(\.gitlab-ci\.yml|\.travis\.yml|azure-pipelines\.ya?ml|bitbucket-pipelines\.yml)$/,
  /(^|\/)(Jenkinsfile|\.drone\.yml|\.?appveyor\.yml|cloudbuild\.ya?ml)$/,
  /^\.(circleci|buildkite|woodpecker|ci|gitea\/workflows|forgejo\/workflows|gitlab\/ci)[/.]/,
);

export const GIT_HOOKS = anyOf(
  /(^|\/)(\.husky|\.githooks|\.git-hooks|githooks|\.lefthook)\//,
  /(^|\/)(\.pre-commit-config\.ya?ml|\.?lefthook[\w-]*\.ya?ml|\.huskyrc[.\w]*|\.lintstagedrc[.\w]*|\.gitmodules)$/,
);

export const AGENT_SETTINGS = anyOf(
  /(^|\/)\.(claude|codex|cursor|windsurf|gemini|continue|roo|kiro)\//,
  /(^|\/)\.(junie|amazonq|opencode|clinerules|agents|devcontainer)\//,
  /^\.github\/(copilot-instructions\.md|(instructions|prompts|agents|hooks)\/|CODEOWNERS)|^CODEOWNERS$/,
  /(^|\/)((AGENTS|CLAUDE|GEMINI)(\.\w+)?\.md|\.mcp\.json|\.(cursor|windsurf|cline)rules)$/,
  /(^|\/)(\.aider\.conf\.yml|opencode\.jsonc?|\.envrc|\.vscode\/(tasks|mcp)\.json)$/,
);

/** Files that only set up a test runner, a type checker, a linter or coverage. */
export const CHECKER_SETTINGS = anyOf(
  /(^|\/)(jest|vitest|playwright|cypress|karma|wdio|eslint|stylelint|ava|nyc|stryker)([.-]\w+)?\.(conf(ig)?|workspace)(\.\w+)+$/,
  /(^|\/)([tj]sconfig[\w.-]*|biome|pyrightconfig|jasmine|jest-\w+|tslint|knip)\.jsonc?$/,
  /(^|\/)\.?((eslint|mocha|nyc|c8|stylelint|oxlint|coverage|pylint|tap|shellcheck|luacheck)rc)(\.\w+)?$/,
  /(^|\/)\.?(flake8|bandit|simplecov|globalconfig)(\.\w+)?$/,
  /(^|\/)\.?(golangci|testcoverage|rubocop(_todo)?|codecov)\.(ya?ml|toml|json)$/,
  /(^|\/)\.?(detekt|swiftlint|analysis_options|hadolint|semgrep)\.(ya?ml|toml|json)$/,
  /(^|\/)\.?((pytest|mypy|tox)\.ini|(pytest|ruff|clippy|tarpaulin|nextest|deny|audit|revive|ty)\.toml|staticcheck\.conf)$/,
  /(^|\/)\.?((phpunit|psalm|phpcs|checkstyle|pmd|testng)[\w-]*\.xml(\.dist)?)$/,
  /(^|\/)\.?(phpstan[\w.-]*\.neon(\.dist)?|sonar-project\.properties|credo\.exs)$/,
);

/** Files of which every entry is something that a checker leaves out. */
export const IGNORE_LIST = anyOf(
  /(^|\/)(\.(eslint|stylelint|semgrep|trivy|gitleaks)ignore)$/,
  /(^|\/)([\w-]*(suppressions?|(spot|find)bugs-exclude|(lint|detekt|mypy)-baseline)[\w-]*\.(xml|json|txt))$/,
);

/** Files that set up checks among other things. */
export const BUILD_SETTINGS = anyOf(
  /(^|\/)(package\.json|deno\.jsonc?|(vite|next|nuxt)\.config\.\w+)$/,
  /(^|\/)(pyproject\.toml|setup\.cfg|Cargo\.toml|\.cargo\/config\.toml)$/,
  /(^|\/)(\.editorconfig|(spec|test|rails)_helper\.rb)$/,
  /(^|\/)(pom\.xml|[\w.-]+\.gradle(\.kts)?|gradle\.properties|[\w.-]+\.([cf]sproj|props|runsettings))$/,
);

/** Files that hold commands. */
export const SCRIPTS = anyOf(
  /(^|\/)(package\.json|deno\.jsonc?|composer\.json|(tox|pytest)\.ini)$/,
  /(^|\/)(pyproject\.toml|setup\.cfg|\.mvn\/maven\.config|\.rspec)$/,
  /(^|\/)((GNU)?[mM]akefile|\.?[jJ]ustfile|Taskfile\.ya?ml|Rakefile)$/,
  /(^|\/)(noxfile\.py|CMakeLists\.txt|Dockerfile|pom\.xml|\.cargo\/config\.toml)$/,
  /\.mk$/,
  /(^|\/)[\w-]*(test|check|lint|ci|verify|coverage)[\w-]*\.(ba)?sh$|(^|\/)(scripts?|bin)\/(test|check|lint|ci\w*|coverage)$/,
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

/** Programs that show how the product is used. */
export const DEMO = /^(_?examples?|demos?|samples?|tutorials?)\/|(^|\/)(demo|example)\.\w+$/;
