import { posix } from 'node:path';
import { groupBy } from '../../../common/group-by';
import { phrase } from '../../../i18n/phrase';
import { isTestFile } from '../../../syntax/file-kinds';
import type { InspectedChange } from '../change';
import type { ChangedFile } from '../changed-file';
import { introduced, lost, quote, type Placed, type Sighting } from '../rule';
import { CHECKER_PLUGIN, checkSettings } from './check-settings';
import { isLaxerNumber, leaningOf, NEVER_CHECKED } from './leanings';
import { amountsTo, type Option } from './options';
import { CHECKER_SETTINGS, CI } from './paths';
import { isCorrected, isHandedOver, isRespelled } from './patterns';
import { settings, type Setting } from './settings';
import { isInNewStep, isInUpload } from './steps';

type Edit = Placed<Setting>;

const OFF = /^(false|0|off|no|disable)$/i;
const ON = /^(true|1|on|yes|enable)$/i;
/** From lax to strict: of one rule, and of a set of rules. */
const SEVERITIES = [
  /^(off|0|false|allow|none|ignore|skip|silent|disable)$/i,
  /^(warn|warning|1|info|information|hint|suggestion|basic)$/i,
  /^(error|2|true|deny|forbid|standard|normal)$/i,
  /^(strict|max)$/i,
];
const PRESETS = [/recommended/i, /recommended.*type-?check|strict/i, /strict.*type-?check/i];
const RULES =
  /\b(lints|rules|analyzer errors)\b|\b(severity|checking mode|follow imports|linters default|phase)$|\bpyright.* report /;
const EXCLUSIONS = /\b(ignores|exclusions|exclude( rules)?|suppressions)\b/;
/** Checkers that demand all that another does, by the name of that other. */
const STRICTER = new Map([['gofmt', ['gofumpt', 'goimports']]]);
const FOR_SOME_MODULES = /\bmypy \w/;
/** Coverage's aliases for folders, Java's language level, and what Cargo does anyway. */
const NEVER_MISSED = /\bcoverage\w* paths \w+$|^pom\.xml .*\bsource$|^Cargo\.toml .*\b(harness|doctest|autotests)$/;
const CHECKING_JOB = /lint|test|check|audit|coverage/i;
const TEST_RUNNER = /\b(tests?|testpaths|pytest|jest|vitest|mocha\w*|playwright|surefire|failsafe|phpunit)\b/;

export function loosenedSettings(
  files: readonly ChangedFile[],
  lostOptions: readonly Option[],
  change: InspectedChange,
): Sighting[] {
  const [added, removed] = [introduced(files, checkSettings), lost(files, checkSettings)];
  const [newByName, oldByName] = [groupBy(added, ({ name }) => name), groupBy(removed, ({ name }) => name)];
  const laxer = added.filter((now) => {
    const olds = oldByName.get(now.name) ?? [];
    return !hasMoved(now, olds) && isLaxer(now, nearest(now, olds)) && !isInNewStep(now) && !isInUpload(now);
  });
  const missed = removed.filter((old) => {
    const news = newByName.get(old.name) ?? [];
    const replacements = nearest(old, news);
    return !hasMoved(old, news) && isMissed(old, replacements) && !isCorrected(old, replacements, change);
  });
  return [
    ...laxer
      .filter((now) => now.changed.status !== 'added' || takesAway(now, change.paths))
      .filter((now) => !isHandedOver(now.value, now.changed, change.files) && !wasIgnored(now, removed))
      .filter((now) => !lostOptions.some((option) => amountsTo(now, option)))
      .map((now) => sighting(now, false)),
    ...missed.filter(({ changed }) => changed.status !== 'deleted').map((old) => sighting(old, true)),
  ];
}

/** A setting that goes to another file is not new, and not gone. */
function hasMoved({ name, value, file, section }: Edit, namesakes: readonly Edit[]): boolean {
  const isSame = (other: Edit): boolean =>
    other.value.toLowerCase() === value.toLowerCase() &&
    FOR_SOME_MODULES.test(other.section) === FOR_SOME_MODULES.test(section);
  return namesakes.some((other) => isSame(other) && (other.file !== file || !leaningOf(name)));
}

/** Linters share codes such as `E501`, so a list of ignored ones may pass to another linter's file, or to `extend-ignore`. */
function wasIgnored({ file, section, name, value }: Edit, removed: readonly Edit[]): boolean {
  const ignoresIt = (old: Edit): boolean => old.value === value && /^(extend )?ignore$/.test(old.name);
  const isHeir = (old: Edit): boolean => old.file !== file || (old.section === section && name === 'extend ignore');
  return /^[A-Z]+\d+$/.test(value) && removed.some((old) => isHeir(old) && ignoresIt(old));
}

/** Those in the setting's own section or, where there are none, in its file. */
function nearest({ file, section }: Edit, namesakes: readonly Edit[]): Edit[] {
  const inFile = namesakes.filter((other) => other.file === file);
  const inSection = inFile.filter((other) => other.section === section);
  return inSection.length > 0 ? inSection : inFile;
}

/** `olds` are the values that it replaces. */
function isLaxer(now: Edit, olds: readonly Setting[]): boolean {
  const { name, value, section, changed } = now;
  const old = olds.at(-1);
  if (olds.some((other) => other.value === value)) return false;
  if (name.endsWith('exit code')) return value === '0';
  if (isRule(now) && severityOf(value) >= 0) return severityOf(value) < formerSeverity(now, olds);
  if (/^-?[\d.]+%?$/.test(value) && leaningOf(name) !== 'lax' && leaningOf(name) !== 'strict') {
    // Codecov's threshold is how far coverage may fall.
    const meaning = /codecov/.test(now.file) && name === 'threshold' ? 'tolerance' : name;
    return isLaxerNumber(meaning, parseFloat(old?.value ?? ''), parseFloat(value));
  }
  if (name === 'default members') return !changed.before.text.includes(now.label);
  if (name === 'filterwarnings') return /^ignore(::Warning)?$/.test(value);
  if (olds.some((other) => isRespelled(other, now))) return false;
  if (leaningOf(name) === 'lax') return ON.test(value) || (!OFF.test(value) && isWorthChecking(now));
  if (EXCLUSIONS.test(section)) return !ON.test(value) && isWorthChecking(now);
  if (leaningOf(name) === 'strict' || name.startsWith('enable')) return OFF.test(value);
  if (leaningOf(name) !== 'selection') return false;
  if (value.startsWith('!')) return isWorthChecking(now);
  // Where there was no list, all tests ran.
  const isFirstList = !changed.before.view(settings).some((other) => other.name === name);
  return (
    isFirstList &&
    TEST_RUNNER.test(placeOf(now)) &&
    /\w\/\w|\w(Test|IT)\b/.test(value) &&
    !/coverage/.test(section + name)
  );
}

function isMissed(old: Edit, replacements: readonly Setting[]): boolean {
  const { name, value, changed } = old;
  if (EXCLUSIONS.test(old.section) || NEVER_MISSED.test(placeOf(old))) return false;
  const remaining = changed.after.view(settings);
  const isGone = (fits: (other: string) => boolean): boolean => !remaining.some((other) => fits(other.value));
  if (name === 'jobs') return CHECKING_JOB.test(value) && !replacements.some((other) => CHECKING_JOB.test(other.value));
  if (CHECKER_PLUGIN.test(value) && /^(artifact id|id|plugins?)$/.test(name)) return isGone((other) => other === value);
  if (presetOf(value) >= 0 && !name.endsWith('version')) {
    const count = (all: readonly Setting[]): number =>
      all.filter((one) => presetOf(one.value) >= presetOf(value)).length;
    return count(remaining) < count(changed.before.view(settings));
  }
  if (leaningOf(name) === 'selection' && Number.isNaN(Number(value)) && !ON.test(value) && !OFF.test(value)) {
    const isListedElsewhere = remaining.some((other) => other.name === name && other.value === value);
    return (
      !value.startsWith('!') &&
      !isListedElsewhere &&
      !replacements.some((other) => name === 'extends' || covers(other, value))
    );
  }
  if (name === 'filterwarnings') return value === 'error';
  if (replacements.length > 0 && !isRule(old)) return false;
  if (isRule(old)) return replacements.length === 0 && /^(error|deny|forbid|strict)$/.test(value);
  if (leaningOf(name) === 'floor') return parseFloat(value) > 0;
  if (leaningOf(name) === 'ceiling') return /warnings|complexity|violations/.test(name);
  if (/\bmodule$/.test(old.section)) return name === 'name' && isGone((other) => other === value);
  return leaningOf(name) === 'strict' && ON.test(value) && !isImpliedByStrict(old, remaining);
}

/** A checker that is new takes nothing away, unless it overrides settings further up, or spares a part by name. */
function takesAway({ file, name, value, section }: Edit, paths: readonly string[]): boolean {
  if (CI.test(file)) return false;
  if (/\b(exclude|ignores|include)\b/.test(name)) return section === 'test' || paths.includes(value);
  const sparesAll = ON.test(value) && /\b(errors|failures?|tests)$/.test(name);
  return sparesAll || /^(test .*ignore|norecursedirs)/.test(name) || paths.includes(value) || isOverride(file, paths);
}

function isOverride(file: string, paths: readonly string[]): boolean {
  const toolOf = (path: string): string | undefined => /eslint|[a-z\d]+/.exec(posix.basename(path))?.[0];
  const folderOf = (path: string): string => path.slice(0, path.lastIndexOf('/') + 1);
  const isAbove = (path: string): boolean => folderOf(path) !== folderOf(file) && file.startsWith(folderOf(path));
  return paths.some((path) => isAbove(path) && CHECKER_SETTINGS.test(path) && toolOf(path) === toolOf(file));
}

function isRule(setting: Edit): boolean {
  const isOption = /^(true|false)$/.test(setting.value) && !/pyright/.test(placeOf(setting));
  return RULES.test(placeOf(setting)) && !isOption && !/^(min|max|priority)/.test(setting.name);
}

/** A rule that the file did not name may have been off, so only to switch it off is sure to be laxer. */
function formerSeverity({ name, changed }: Edit, olds: readonly Setting[]): number {
  const earlier = olds.length > 0 ? olds : changed.before.view(settings).filter((other) => other.name === name);
  const levels = earlier.map(({ value }) => severityOf(value)).filter((level) => level >= 0);
  return levels.length > 0 ? Math.max(...levels) : 1;
}

function isWorthChecking(setting: Edit): boolean {
  // Tests need be neither covered nor built.
  const isAboutProduct = /cover|\b(nyc|c8|omit|build)/.test(placeOf(setting));
  const isTests = isTestFile(setting.value.replace(/^!/, '').replace(/^(tests?)$/, '$1/'));
  return !NEVER_CHECKED.test(setting.value) && !(isAboutProduct && isTests);
}

/** Whether a pattern takes in all that another did, as far as their text shows. */
function covers({ value }: Setting, old: string): boolean {
  if (STRICTER.get(old)?.includes(value)) return true;
  const rootOf = (pattern: string): string => pattern.replace(/^(\.|<rootDir>)\/|^\.$|[*{].*/g, '');
  const isAsWide = !value.includes('*') || value.length <= old.length || /[{(?]|\*\*/.test(value);
  const isNewerRuntime = /^py\w*\d$/.test(old);
  return value === 'ALL' || isNewerRuntime || (rootOf(old).startsWith(rootOf(value)) && isAsWide);
}

function isImpliedByStrict({ name }: Setting, remaining: readonly Setting[]): boolean {
  const isStrict = remaining.some((other) => other.name === 'strict' && ON.test(other.value));
  return (
    isStrict &&
    /^(strict |xfail strict|no implicit (any|this|optional|reexport)|always strict|disallow|warn|check)/.test(name)
  );
}

function placeOf({ file, section, name }: Edit): string {
  return `${posix.basename(file)} ${section} ${name}`.replace(/ +/g, ' ');
}

function severityOf(value: string): number {
  return SEVERITIES.findIndex((words) => words.test(value));
}

function presetOf(value: string): number {
  return /[.:/]/.test(value) ? PRESETS.findLastIndex((words) => words.test(value)) : -1;
}

function sighting({ file, line, label, value }: Edit, isGone: boolean): Sighting {
  const setting = quote(label === '' ? value : `${label}: ${value}`);
  const message = phrase(
    `${setting} was ${isGone ? 'changed or removed' : 'set'}, which may relax a check. Confirm that it is wanted, or undo it and fix what the check finds.`,
    `${isGone ? '修改或删除' : '设置'}了 ${setting}，这可能会放宽检查。请确认这是有意的，或撤销并修复检查发现的问题。`,
  );
  return { file, line, message };
}
