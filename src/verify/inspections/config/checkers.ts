// The commands that run checks, in scripts, makefiles and CI.
import { anyOf } from '../../../common/patterns';
import type { Mark } from '../rule';
import { linesOf, type Line, type Version } from '../version';

/** A program's name, but not as the start of a file's or a requirement's. */
const programs = (names: string): RegExp =>
  new RegExp(`(?<!\\.)\\b(${names.split(/\s+/).join('|')})\\b(?![-./@:"'=<>~]\\S)`);
/** The project's own task of that name, in any task runner. */
const task = (names: string): RegExp =>
  new RegExp(
    `\\b(npm|pnpm|yarn|bun|deno|make|MAKE\\)|just|task|turbo|nx|rake|mix|dotnet|swift|composer|hatch|pdm|poe|bazel|sbt|flutter|dart)( -\\S+)*( run| task)?(?<!--filter) (\\S+[:-])?(${names})`,
  );

/** By what they check, so that one tool may give way to another of its kind. */
const CHECKERS = {
  tests: anyOf(
    task('test|coverage|e2e|check|verify|ci:'),
    programs(`jest vitest mocha ava tap karma jasmine borp uvu pytest unittest nose2 tox nox behave rspec phpunit pest
      ctest gotestsum ginkgo nextest tarpaulin llvm-cov bats`),
    /\b(go|cargo( \+\S+)?( miri| hack)?|cross|playwright|manage\.py|ng|rails|artisan|react-scripts|BUILD_CMD\W*|GO\W*) test\b/,
    /\bcypress run\b|\b(node|tsx) .*--test\b|\b(mvnw?|gradlew?)\b.* (test|verify|check|build|install|package)\b/,
  ),
  lint: anyOf(
    task('lint|analyze|credo'),
    programs(`eslint oxlint stylelint xo flake8 pylint clippy golangci-lint(-action)? staticcheck revive
      rubocop shellcheck hadolint checkstyle detekt ktlint swiftlint phpcs phpstan psalm clang-tidy tflint`),
    programs('(biome|ruff)(?!\\sformat)'),
    /\b(go|GO\W*) vet\b|\b(next|ng) lint\b|\b(pre-commit|prek) run\b/,
  ),
  types: anyOf(
    task('type-?check|types'),
    programs('tsc vue-tsc svelte-check tsd tstyche mypy (based)?pyright pyre pyrefly pytype ty(?=\\scheck)'),
  ),
  // A formatter that rewrites the files checks nothing.
  format: anyOf(
    /\b(prettier|black|isort|yapf|\w*fmt|gofumpt|format)\b.*(--?check|--diff|--list-different|-l)\b/,
    /\bbiome format\b(?![^&;|]*--(write|fix))|\bdprint check\b/,
  ),
  coverage: /\bcoverage report\b|\bcheck-coverage\b|\bdiff-cover\b/,
  audit: anyOf(
    /\b(npm|pnpm|yarn|cargo|bundle) (audit|deny)\b|codeql-action\/analyze/,
    programs('pip-audit bandit gosec govulncheck semgrep trivy snyk gitleaks brakeman'),
  ),
};

/** Lines that name a checker without running it: a title, an install, a requirement, a heading. */
const NOT_RUN = anyOf(
  /^(- )?(name|description|id|key|needs|path|image|repo|components|tool):|^\.PHONY|^\[|^- \{|^(def|import|from|@nox)\b/,
  /\b(install|add|go get)\b(?!.*(&&|mvn))(?<!mvnw? .*)/,
  /^"?[\w@/.-]+"?: *"[~^<>=\d*]|^["'][^ ]*["'],?$|^[\w-]+ *= *["{[]/,
  /^[\w-]+:( [\w -]*)?$(?<!(run|script|entry|cmd): .*)/,
);

/** With its indented lines. It names checkers, and runs none. */
const INI_LIST = /^(\w*deps|\w+_requires?|extras|\w+_externals|description) *=.*(\n[ \t]+.*)*/gm;
/** Tox writes each command as a list of its words. */
const TOML_COMMANDS = /^commands *= *\[.*(\n[ \t]+.*)*/gm;

/** A mark for each kind of check that a line runs. */
export function checks(version: Version): (Mark & Line)[] {
  return version.view(checkMarks);
}

/** The lines that run a check, or hold options for one. */
export function optionLines(version: Version): Line[] {
  const holdsOptions =
    /^(addopts|args|rustflags|\w*(TEST|LINT)\w*(FLAGS|ARGS|OPTS))\b|^["']?--?\w|-Werror|-Xlint|^session\.run\(/i;
  return version
    .view(commandLines)
    .filter(({ text }) => kindsOf(text).length > 0 || holdsOptions.test(text))
    .map(({ line, text }) => ({ line, text: text.replace(/\[["'](?=-)|["'], ["']/g, ' ') }));
}

/** The name of the script in a manifest's `"name": "command"`; empty for any other line. */
export function scriptNameOf(line: string): string {
  return /^"[^"]+"(?=:)/.exec(line)?.[0] ?? '';
}

function checkMarks(version: Version): (Mark & Line)[] {
  return version.view(commandLines).flatMap((line) => kindsOf(line.text).map((key) => ({ ...line, key })));
}

function kindsOf(line: string): string[] {
  const command = line.replace(/^"[^"]*": *|\becho +("[^"]*"|'[^']*'|[^&;|]*)/g, '');
  if (NOT_RUN.test(line) || /--(version|help)\b/.test(command)) return [];
  return Object.entries(CHECKERS).flatMap(([kind, pattern]) => (pattern.test(command) ? kind : []));
}

function commandLines(version: Version): Line[] {
  const joined = plainCode(version)
    .replace(/\$\{\{.*?\|\|.*?\}\}/g, '…')
    .replace(/^(?:.*\\\n)+.*/gm, (lines) => {
      const parts = lines.split('\\\n');
      return parts.join(' ') + '\n'.repeat(parts.length - 1);
    });
  if (!version.path.endsWith('.json')) return linesOf(joined);
  // A manifest on one line has all its scripts there.
  return linesOf(joined).flatMap(({ line, text }) =>
    (text.match(/"[^"]+": *"(?:\\.|[^"\\])*"/g) ?? []).map((pair) => ({ line, text: pair })),
  );
}

function plainCode({ path, code }: Version): string {
  if (path.endsWith('.toml')) return code.replace(TOML_COMMANDS, (list) => list.replace(/[[\]",]/g, ''));
  return /\.(ini|cfg)$/.test(path) ? code.replace(INI_LIST, (list) => list.replace(/.+/g, '')) : code;
}
