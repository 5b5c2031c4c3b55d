// The commands that run checks, in scripts, makefiles and CI.
import { anyOf } from '../../../common/patterns';
import { phrase } from '../../../i18n/phrase';
import type { ChangedFile } from '../changed-file';
import { introduced, lost, matching, quote, type Mark, type Placed, type Sighting } from '../rule';
import { linesOf, type Line, type Version } from '../version';

const TASK = String.raw`\b(?:npm|pnpm|yarn|bun|deno|make|just|turbo|nx|rake|mix|dotnet|swift)(?: -\S+)*(?: run| task)? (?:\S+[:-])?`;

/** By what they check, so that one tool may give way to another of its kind. */
const CHECKERS = {
  tests: anyOf(
    new RegExp(`${TASK}(test|coverage|e2e|check|verify|ci:)`),
    /\b(jest|vitest|mocha|ava|tap|karma|pytest|unittest|tox|nox|rspec|phpunit|ctest|gotestsum|nextest|tarpaulin)\b(?![-./@:"'=<>~]\S)/,
    /\b(go|cargo( \+\S+)?|cross|playwright|manage\.py|BUILD_CMD\W*) test\b|\bcypress run\b|\b(node|tsx) .*--test\b|\b(mvnw?|gradlew?)\b.* (test|verify|check|build|install|package)\b/,
  ),
  lint: anyOf(
    new RegExp(`${TASK}lint`),
    /\b(eslint|oxlint|biome|stylelint|ruff|flake8|pylint|clippy|golangci-lint(-action)?|staticcheck|rubocop|shellcheck|checkstyle|go vet)\b(?![-./:"'=<>~]\S)/,
  ),
  types: anyOf(new RegExp(`${TASK}(type-?check|types)`), /\b(tsc|vue-tsc|mypy|pyright)\b(?![-./@:"'=<>~]\S)/),
  format: /\b(prettier|black|fmt|gofmt|format)\b.*(--?check|-l)\b/,
  audit: /\b((npm|pnpm|cargo) (audit|deny)|pip-audit|bandit|gosec|govulncheck|codeql-action\/analyze)\b/,
};

const LAX_FLAG = anyOf(
  /\|\| *(true|:|exit 0|echo\b)|; *(true|exit 0)\b|^-(?=[a-z$])|--(passWithNoTests|exit-zero|no-verify|no-strict|updateSnapshot|snapshot-update|no-cov|collect-only|no-run|cap-lints|issues-exit-code[= ]0|if-present)\b/,
  /--(ignore|ignore-glob|ignore-pattern|deselect|exclude|skip|testPathIgnorePatterns|testNamePattern|testPathPatterns?|grep|reruns|retries|retry|disable)[= ]\S+/,
  / -([kmt]|run|skip)[= ](?!pytest|unittest|mypy|flake8|ruff|coverage|pylint|tox)\S+( \w+)?| -(short|u)\b| -A \S+| -x (test|check)\b|-D(skip(Tests|ITs)|[\w.]+\.skip|maven\.test\.failure\.ignore|test=)(?!=false)/,
);
const STRICT_FLAG =
  /-D ?warnings|--deny[= ]\S+|-W ?error|-Werror|-race\b|--(strict|coverage|check|all-targets|all-features|workspace|all|max-warnings|(cov-)?fail-under)(?![\w-])|\.\/\.\.\./g;
const THRESHOLD = /--(?<name>(?:cov-)?fail-under(?:-lines)?|lines|branches|max-warnings)[= ](?<value>\d+)/g;
const NOT_RUN =
  /^(- )?(name|description|id|key|needs|path|image):|\b(install|add|echo)\b(?!.*(&&|mvn))(?<!mvnw? .*)|^"?[\w@/.-]+"?: *"[~^<>=\d*]|^\[|^["'][^ ]*["'],?$|^[\w-]+ *= *["{[]|^- \{|^\.PHONY|^[\w-]+:( [\w -]*)?$(?<!(run|script|entry): .*)/;
const SWITCHED_OFF = /^(- )?(if: *(\$\{\{ *)?false|when: *(manual|never))\b|^set \+e\b|\bonlyIf *\{ *false/;

/** Whether the line runs tests, a linter or the like. */
export function runsCheck(line: string): boolean {
  return kindsOf(line).length > 0;
}

export function loosenedCommands(files: readonly ChangedFile[]): Sighting[] {
  const edited = files.filter(({ status }) => status !== 'added');
  // Two steps may become one, and a script may call another: a check is lost where its file no longer runs one like it.
  const dropped = lost(files, checks).filter(({ key, changed, text }) => {
    const remaining = checks(changed.after).filter((check) => check.key === key);
    return (
      remaining.length === 0 || !remaining.some(({ line }) => changed.added.has(line)) || /^"(test|lint)"/.test(text)
    );
  });
  const marks = [...introduced(edited, laxFlags), ...edited.flatMap(movedThresholds), ...edited.flatMap(narrowedRuns)];
  const gone = [...dropped, ...lost(files, strictFlags)];
  return [
    ...marks.map(({ file, line, text }) => ({
      file,
      line,
      message: phrase(
        `${quote(text)} lets a check miss failures. Undo it, or confirm that it is wanted.`,
        `${quote(text)} 会让检查漏掉失败。请撤销，或确认这是有意的。`,
      ),
    })),
    ...gone.map(({ file, line, text }) => ({
      file,
      line,
      message: phrase(
        `${quote(text)} no longer runs as it did. Restore it, or confirm that it is not needed.`,
        `${quote(text)} 不再像原来那样运行。请恢复，或确认不再需要。`,
      ),
    })),
  ];
}

function kindsOf(line: string): string[] {
  const command = line.replace(/^"[^"]*": *|\becho +("[^"]*"|'[^']*'|[^&;|]*)/g, '');
  if (NOT_RUN.test(line.replace(/\becho\b/g, ''))) return [];
  return Object.entries(CHECKERS).flatMap(([kind, pattern]) => (pattern.test(command) ? kind : []));
}

function commandLines(version: Version): Line[] {
  // A manifest on one line has all its scripts there.
  const lines = linesOf(version.code.replace(/\\\n(.*)/g, ' $1\n'));
  return version.path.endsWith('.json')
    ? lines.flatMap(({ line, text }) =>
        (text.match(/"[^"]+": *"(?:\\.|[^"\\])*"/g) ?? []).map((pair) => ({ line, text: pair })),
      )
    : lines;
}

function checks(version: Version): (Mark & Line)[] {
  return commandLines(version).flatMap((line) => kindsOf(line.text).map((key) => ({ ...line, key })));
}

function optionLines(version: Version): Line[] {
  return commandLines(version).filter(({ text }) => runsCheck(text) || /^(addopts|args|rustflags)\b|^-\w/i.test(text));
}

function laxFlags(version: Version, { before }: ChangedFile): (Mark & Line)[] {
  // A new script beside the old ones, such as `test:unit`, may pick its tests.
  const isNewScript = (text: string): boolean =>
    /^"[^"]+"/.test(text) && !before.text.includes(text.replace(/:\s*".*/, ''));
  const flagged = optionLines(version).flatMap((line) => {
    const flags = isNewScript(line.text) ? [] : (line.text.match(new RegExp(LAX_FLAG, 'g')) ?? []);
    return flags.map((key) => ({ ...line, key }));
  });
  return [...flagged, ...matching(version.code, SWITCHED_OFF)];
}

function strictFlags(version: Version): (Mark & Line)[] {
  const flagged = optionLines(version).flatMap((line) =>
    (line.text.match(STRICT_FLAG) ?? []).map((key) => ({ ...line, key })),
  );
  return [...new Map(flagged.map((mark) => [mark.key, mark])).values()];
}

function movedThresholds(changed: ChangedFile): Placed<Mark & Line>[] {
  const read = (version: Version): (Mark & Line & { value: number })[] =>
    linesOf(version.code).flatMap((line) =>
      [...line.text.matchAll(THRESHOLD)].map(({ groups }) => ({
        ...line,
        key: groups?.name ?? '',
        value: Number(groups?.value),
      })),
    );
  const olds = read(changed.before);
  return read(changed.after)
    .filter(
      ({ key, value, line }) =>
        changed.added.has(line) &&
        olds.some((old) => old.key === key && (key === 'max-warnings' ? value > old.value : value < old.value)),
    )
    .map((mark) => ({ ...mark, file: changed.path, changed }));
}

/** A run of tests that is now given only a part of the files that it had. */
function narrowedRuns(changed: ChangedFile): Placed<Mark & Line>[] {
  const runs = (version: Version, edited: ReadonlySet<number>): (Mark & Line)[] =>
    checks(version).filter(({ key, line }) => key === 'tests' && edited.has(line));
  const nameOf = (text: string): string => /^"[^"]+":/.exec(text)?.[0] ?? '';
  const olds = runs(changed.before, changed.removed);
  const isNarrower = (targets: string[], old: string[]): boolean =>
    targets.length > 0 &&
    (old.length === 0 || !old.every((was) => targets.some((target) => target.includes('*') || was.startsWith(target))));
  return runs(changed.after, changed.added)
    .filter(({ text }) => {
      const namesakes = olds.filter((old) => nameOf(old.text) === nameOf(text));
      return namesakes.length > 0 && namesakes.every((old) => isNarrower(targetsOf(text), targetsOf(old.text)));
    })
    .map((mark) => ({ ...mark, file: changed.path, changed }));
}

/** The arguments that name some of the tests. One that names their whole folder names none. */
function targetsOf(command: string): string[] {
  const words = command.replace(/^"[^"]+":|["',]/g, '').split(/\s+/);
  const isTarget = (word: string, index: number): boolean =>
    /^--(lib|bins)$/.test(word) ||
    (/^(\.\/)?(tests?|spec|src|pkg|internal)\/\w|[._](test|spec)\.|^test_/.test(word) &&
      !/^-(c|r|-config|-require|-import)$/.test(words[index - 1] ?? ''));
  return words.filter(isTarget);
}
