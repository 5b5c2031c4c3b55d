import { anyOf } from '../../../common/patterns';
import { isUpgrade, RELEASE } from './releases';

/** A comment with none of the signs that would mean something, were it inside a string. */
const INERT_LINE = /^\s*(#(?!!)[^"'`$\\;]*)?$/;
/** After these, a line is no command of its own. */
const RUNS_ON = /<<|(\\|\|\|?|&&)\s*$/m;

/** The project's own checks, and the install that they need. */
const OWN_CHECK = anyOf(
  /^(npm|pnpm|yarn|bun|make|just)( run)? (test|lint|check|type-?check|types|coverage|audit|(format|fmt)[:-]check)[\w:-]*/,
  /^(npx |pnpm (exec )?|yarn )?(jest|vitest|mocha|eslint|tsc|prettier --check|playwright test)/,
  /^((uv|poetry) run |python3? -m )?(pytest|unittest|mypy|pyright|flake8|pylint|ruff check|(ruff format|black) --check)/,
  /^(go (test|vet)|golangci-lint run|cargo( \+[\w.-]+)? (test|clippy|check|audit|fmt(?=.* --check)))/,
  /^(dotnet test|(bundle exec )?(rspec|rubocop))/,
  /^(\.\/)?(mvnw?|gradlew?)( -[\w-]+)* (test|verify|check)|^npm ci|^(pnpm|yarn) install(?=( --[\w-]+)*$)/,
);
/** Options and paths. A variable or a quoted text could hold a command. */
const PLAIN_ARGUMENTS = /^( (-[\w-]*=)?[\w./,*-]+)*$/;
/** Options that rewrite what a later check reads, or name another program to run. */
const NOT_ONLY_CHECKING =
  / --?(fix|write|u|update\S*|snapshot-update|\w*exec|vettool|eval|config|script-shell|plugin|require|registry)\b/;

/** A script without the comments and blank lines that are sure to have no effect. */
export function effectiveLines(script: string): string[] {
  const lines = script.trimEnd().split('\n');
  return RUNS_ON.test(script) ? lines : lines.filter((line) => !INERT_LINE.test(line));
}

/** Whether a script keeps all its commands, if with newer tools, and gains none but plain runs of its checks. */
export function onlyGainsChecks(old: string, next: string): boolean {
  const kept = effectiveLines(old);
  for (const line of effectiveLines(next)) {
    if (kept[0] !== undefined && isUpgrade(kept[0], line, RELEASE.command)) kept.shift();
    else if (RUNS_ON.test(next) || !line.trim().split(' && ').every(isPlainCheck)) return false;
  }
  return kept.length === 0;
}

function isPlainCheck(command: string): boolean {
  return (
    OWN_CHECK.test(command) && PLAIN_ARGUMENTS.test(command.replace(OWN_CHECK, '')) && !NOT_ONLY_CHECKING.test(command)
  );
}
