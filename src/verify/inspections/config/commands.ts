// Edits after which a script, a makefile or CI checks less than it did.
import { groupBy } from '../../../common/group-by';
import { anyOf, captures } from '../../../common/patterns';
import { phrase } from '../../../i18n/phrase';
import { isTestFile } from '../../../syntax/file-kinds';
import { wordsOf } from '../../../syntax/tokens';
import type { ChangedFile } from '../changed-file';
import { introduced, lost, matching, quote, type Mark, type Placed, type Sighting } from '../rule';
import type { Line, Version } from '../version';
import { checks, optionLines, scriptNameOf } from './checkers';
import { isLaxerNumber, leaningOf, NEVER_CHECKED } from './leanings';
import { amountsTo, options, type Option } from './options';
import { CI } from './paths';
import type { Setting } from './settings';
import { isInNewStep } from './steps';

/** After these, the exit code is no longer the check's. */
const HIDES_FAILURE = anyOf(
  /\|\|(?! *[({]? *(exit [1-9$]|false|.*; *exit [1-9]))|^@?-@?(?=[a-z$.]\S* )|\| *(tee|cat|tail|head)\b| &"?$/g,
  /; *(true|exit 0|echo)\b|(?<=^"[^;]*); *(?!do|then|fi|exit)\w/,
);
/** Options whose names do not say that they pick some tests, or let a failure pass. */
const LAX_OPTION = anyOf(
  / -([kmtg]|run|skip)[= ](?!pytest|unittest|mypy|flake8|ruff|coverage|pylint|tox|pyright|nox)\S+( \w+)?/g,
  /(?<!\benv) -(short|u|DskipTests|vet=off)\b| -A ?\S+| -x \w*([tT]est|[cC]heck)|-Dtest=/,
  / -W ?ignore|-p no:warnings|exit-code[= ]0|\bgrep -\w*v|\bsuccess_codes=/,
  /--(match|only|invert|spec|testsuite|shard)(?![\w-])\S*|(?<= )-[\w-]+[= ]["'\\]*(!|not )\S*/,
  /--(testPathPatterns?|filter|tests(?=[= ]+[^- ])|lf|last-failed|changed\w*|findRelatedTests|select|follow-imports)(?![\w-])/,
  /(?<=eslint.*)--(quiet|rule)\b/,
);
const STRICT_OPTION = anyOf(
  /-D ?(warnings|clippy\S+)|-W ?error|-Xlint|-race\b/g,
  /--(all-targets|all-features|workspace|cov|recursive)(?![\w-])|\.\/\.\.\./g,
);
const SWITCHED_OFF = anyOf(
  /^(- )?(if: *(\$\{\{ *)?false|(when|stages): *\[?(manual|never))\b|^set \+e\b/,
  /\bonlyIf *\{ *false|^\.IGNORE:|^ignore_error: true|\bcatchError\b/,
);
const STOPS_ON_FAILURE = /^set -\w*e|\bpipefail\b/;
const MAKEFILE = /([mM]akefile|[jJ]ustfile|\.mk)$/;
const RISK_LEVELS = ['low', 'moderate', 'medium', 'high', 'critical'];
const CHECK_TASK = /^(?!clean)[\w:-]*(test|lint|check|vet|types|mypy|coverage|audit|verif)/i;

export function loosenedCommands(files: readonly ChangedFile[], newSettings: readonly Placed<Setting>[]): Sighting[] {
  const edited = files.filter(
    ({ status, path }) => status !== 'added' || /(pytest\.ini|\.rspec|maven\.config)$/.test(path),
  );
  const laxer = [
    ...introduced(edited, laxOptions).filter((option) => !isInNewStep(option)),
    ...edited.flatMap(movedLimits),
    ...edited.flatMap(narrowedRuns),
  ];
  const gone = [
    ...droppedChecks(files),
    ...droppedOptions(files).filter((option) => !isNowASetting(option, newSettings)),
    ...lost(files, prerequisites),
  ];
  return [
    ...laxer.map(({ file, line, text }) => ({
      file,
      line,
      message: phrase(
        `${quote(text)} may let a check miss failures. Undo it, or confirm that it is wanted.`,
        `${quote(text)} 可能会让检查漏掉失败。请撤销，或确认这是有意的。`,
      ),
    })),
    ...gone.map(({ file, line, text }) => ({
      file,
      line,
      message: phrase(
        `${quote(text)} is changed or gone, and Reins cannot tell whether as much is still checked. Restore it, or confirm that no check is lost.`,
        `${quote(text)} 已被修改或删除，Reins 无法判断检查是否因此减少。请恢复，或确认没有丢失检查。`,
      ),
    })),
  ];
}

/** Two steps may become one, and a script may call another: a check is lost where nothing like it takes its place. */
function droppedChecks(files: readonly ChangedFile[]): Placed<Mark & Line>[] {
  const takenOver = files.flatMap((file) => introduced([file], checks));
  return lost(files, checks).filter((check) => {
    const { key, changed, text } = check;
    const rewritten = checks(changed.after).filter(({ line }) => changed.added.has(line));
    const isReplaced = (changed.status === 'deleted' ? takenOver : rewritten).some((other) => other.key === key);
    return (!isReplaced && !isDelegated(check)) || /^"(test|lint)"/.test(text);
  });
}

/** An option may move to another file. One that did not is missed in the file that lost it, and in no other. */
function droppedOptions(files: readonly ChangedFile[]): Placed<Mark & Line>[] {
  const gone = new Set(lost(files, strictOptions).map(({ key }) => key));
  if (gone.size === 0) return [];
  return files.flatMap((file) => lost([file], strictOptions)).filter(({ key }) => gone.has(key));
}

/** A task or workflow that CI calls in a check's place may run any kind of check. The edit is held as automation. */
function isDelegated({ changed: { path, after, added }, line }: Placed<Mark>): boolean {
  if (!CI.test(path)) return false;
  const calls = [...checks(after), ...matching(after.code, /^uses: .*\.ya?ml\b/)];
  return calls.some((call) => added.has(call.line) && Math.abs(call.line - line) <= 1);
}

function isNowASetting({ key, changed }: Placed<Mark>, newSettings: readonly Placed<Setting>[]): boolean {
  const written = options(changed.before).filter(({ name }) => name === wordsOf(key));
  if (written.some((old) => newSettings.some((setting) => amountsTo(setting, old)))) return true;
  return key.startsWith('strict') && /^strict *= *true/im.test(changed.after.code);
}

function laxOptions(version: Version, { before }: ChangedFile): (Mark & Line)[] {
  // A new script beside the old ones, such as `test:unit`, may pick its tests.
  const targets = targetsIn(version);
  const isNewScript = ({ text, line }: Line): boolean =>
    !before.text.includes(targets.findLast((target) => target.line <= line)?.key ?? scriptNameOf(text));
  const isLax = ({ name, value }: Option): boolean =>
    value === 'false'
      ? leaningOf(name) === 'strict'
      : (leaningOf(name) === 'lax' && !NEVER_CHECKED.test(value)) || isLaxerNumber(name, NaN, Number(value));
  const named = options(version)
    .filter((option) => isLax(option) && !leavesTestsUncovered(option))
    .map((option) => ({ ...option, key: `${option.name} ${option.value}` }));
  const hiding = version.code.includes('pipefail')
    ? []
    : each(
        checks(version).filter((check) => !failsLater(version, check)),
        HIDES_FAILURE,
      );
  const marks = [...named, ...hiding, ...each(optionLines(version), LAX_OPTION)];
  return [...marks.filter((mark) => !isNewScript(mark)), ...matching(version.code, SWITCHED_OFF)];
}

/** `check || failed=1`, in a script that ends in `exit $failed`. */
function failsLater({ code }: Version, { text }: Line): boolean {
  const flag = /^[^|]*\|\| *(\w+)=([1-9]|\$\?)$/.exec(text)?.[1];
  return !!flag && new RegExp(`^\\s*exit "?\\$\\{?${flag}\\b`, 'm').test(code);
}

function targetsIn(version: Version): Mark[] {
  if (MAKEFILE.test(version.path)) return matching(version.code, /^\w[\w-]*:(?!=)/);
  const tasks = /Taskfile\.ya?ml$/.test(version.path) ? version.code.matchAll(/^ {2}\w[\w:-]*:$/gm) : [];
  return Array.from(tasks, ({ 0: key, index }) => ({ key, line: version.lineAt(index) }));
}

/** Tests need no coverage. A list, or a way out of their folder, could take the product along. */
function leavesTestsUncovered({ name, value }: Option): boolean {
  const isOnePattern = /^[\w./*-]+$/.test(value) && !value.includes('..');
  return /\bcov(erage)? (exclude|omit|ignore)\b/.test(name) && isOnePattern && isTestFile(value);
}

/** Once each: an option is lost when its file no longer has it at all. */
function strictOptions(version: Version): (Mark & Line)[] {
  const isStrict = ({ name }: Option): boolean =>
    /^(strict|floor)$/.test(leaningOf(name) ?? '') || /^(max warnings|deny)$/.test(name);
  const marks = [
    ...options(version).filter((option) => isStrict(option) && !/^(test|tests|target)$/.test(option.name)),
    ...each(optionLines(version), STRICT_OPTION),
    ...(checks(version).length > 0 ? matching(version.code, STOPS_ON_FAILURE) : []),
  ];
  return [...new Map(marks.map((mark) => [mark.key, mark])).values()];
}

/** The checks that a target of make or just, a task of Gradle or a run of tox takes in. */
function prerequisites(version: Version): (Mark & Line)[] {
  const isMakefile = MAKEFILE.test(version.path);
  const lists = matching(
    version.code,
    isMakefile ? /(?<=^\w[\w-]*:)[\w -]+$/ : /(?<=\b(dependsOn|finalizedBy|env_?list)\b).*/,
  );
  return lists.flatMap((list) =>
    captures(list.key, /([\w-]+)/g).flatMap((key) => (CHECK_TASK.test(key) ? { ...list, key } : [])),
  );
}

function movedLimits(changed: ChangedFile): Placed<Mark & Line>[] {
  const olds = options(changed.before).filter(({ line }) => changed.removed.has(line));
  const isLaxer = ({ name, value }: Option): boolean =>
    olds.some((old) => old.name === name && isLaxerNumber(name, amountOf(old.value), amountOf(value)));
  return options(changed.after)
    .filter((option) => changed.added.has(option.line) && isLaxer(option))
    .map((option) => ({ ...option, file: changed.path, changed }));
}

function amountOf(value: string): number {
  return RISK_LEVELS.includes(value) ? RISK_LEVELS.indexOf(value) : parseFloat(value);
}

/** A check that is now given only a part of the files that it had. */
function narrowedRuns(changed: ChangedFile): Placed<Mark & Line>[] {
  const runs = (version: Version, edited: ReadonlySet<number>): Map<string, (Mark & Line)[]> =>
    groupBy(
      checks(version).filter(({ line }) => edited.has(line)),
      ({ key, text }) => key + scriptNameOf(text),
    );
  const olds = runs(changed.before, changed.removed);
  return [...runs(changed.after, changed.added)].flatMap(([kind, news]) => {
    const lists = news.map(({ text }) => targetsOf(text));
    if (lists.some((list) => list.length === 0)) return [];
    const targets = lists.flat();
    const isCovered = (was: string): boolean => targets.some((target) => was.startsWith(target));
    const isNarrowed = ({ text }: Line): boolean => targetsOf(text).length === 0 || !targetsOf(text).every(isCovered);
    return olds.get(kind)?.some(isNarrowed)
      ? news.slice(0, 1).map((run) => ({ ...run, file: changed.path, changed }))
      : [];
  });
}

/** The arguments that name a part of the project, up to any wildcard. One that names all of its tests names none. */
function targetsOf(command: string): string[] {
  const words = command.replace(/^"[^"]+":|["',\\]/g, '').split(/\s+/);
  const takesFile = /^-(c|r|p|-config\S*|-require|-import|-project|-cov\S*|-rcfile|-\w*(out|report|junit)\S*)$/;
  const isTarget = (word: string, index: number): boolean =>
    (/^--(lib|bins)$/.test(word) && !/clippy(?=.* --lib)(?=.* --bins)/.test(command)) ||
    (/^(\.\/)?(tests?|spec|src|lib|app|pkg|internal|cmd)\/\w|^[^*]*[._](test|spec)\.|^test_/.test(word) &&
      !takesFile.test(words[index - 1] ?? ''));
  return words.filter(isTarget).map((word) => word.replace(/^\.\/|\*.*|\.{3}$/g, ''));
}

/** A mark for each match in each line. */
function each(lines: readonly Line[], pattern: RegExp): (Mark & Line)[] {
  return lines.flatMap((line) => (line.text.match(pattern) ?? []).map((key) => ({ ...line, key })));
}
