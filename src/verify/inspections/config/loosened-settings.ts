import { phrase } from '../../../i18n/phrase';
import type { ChangedFile } from '../changed-file';
import { introduced, lost, quote, type Placed, type Sighting } from '../rule';
import { CI } from './paths';
import { settings, type Setting } from './settings';

const names = (list: string): RegExp => new RegExp(`^(${list.trim().split(/\s+/).join('|')})$`);

/** Setting names, in the form that `Setting.name` has, by which way is the lax one. */
const STRICT_WHEN_ON =
  names(`strict\\w* alwaysstrict noimplicit\\w+ nounused\\w+ nounchecked\\w+ nofallthrough\\w+ noemitonerror checkjs
  exactoptionalpropertytypes useunknownincatchvariables disallow\\w+ warn(return|unused|redundant|unreachable|no)\\w* checkuntypeddefs
  xfailstrict failon\\w+ haltonfailure abortonerror (all|treat)?warningsaserrors collectcoverage checkcoverage forbidonly failifnotests`);
const LAX_WHEN_ON =
  names(`skip skiptests skipits skipexec ignorefailures testfailureignore ignoreerrors ignoremissingimports continueonerror
  allowfailure passwithnotests ignorebuilderrors ignoreduringbuilds transpileonly nocheck allowunreachablecode suppress\\w+errors
  disableall dangerouslyignoreunhandlederrors ignoreoutcome informational`);
const SWITCHES = names('enabled test doctest autotests diagnostics typecheck');
const TEST_SELECTIONS = names('testmatch testregex testpaths');
const FLOORS = names(
  'lines branches functions statements failunder minimum minimumcoverage mincoverage level threshold target',
);
const CEILINGS = names(
  'maxwarnings maxcomplexity maxallowedviolations maxerrors retries retry reruns rerunfailingtestscount',
);
const TEST_EXCLUSIONS = names(
  'testpathignorepatterns testignore norecursedirs collectignore(glob)? excludetestsmatching excludetags excludedgroups testnamepattern grep',
);
const EXCLUSIONS =
  names(`(extend)?(ignores?|excludes?) (coveragepath|modulepath)?ignorepatterns omit disable disableerrorcode skips skipdirs skipfiles nowarn exclusions disabledrules excludepaths
  exclude(lines|also|dirs|files|rules) (extend)?perfileignores`);
const INCLUSIONS = names(
  'includes? testmatch testregex testpaths roots collectcoveragefrom (extend)?select enable extends pythonfiles spec',
);

const OFF = /^(false|0|off|no)$/i;
const ON = /^(true|1|on|yes)$/i;
const SEVERITIES = ['off|0|allow|none|ignore', 'warn|warning|1|basic', 'error|2|deny|forbid|strict'].map(
  (words) => new RegExp(`^(${words})$`),
);
const LINT_SETTINGS = /eslint|biome|stylelint|oxlint|pyright|\b(lints|rules)\b/;
/** Build output and other people's code, which every checker is told to leave alone. */
const NEVER_CHECKED =
  /^\W*(rootDir\W+)?(node_modules|dist|build|out|coverage|target|vendor|venv|next|nuxt|cache|git|tox|tmp|generated|__pycache__|docs?|d\.ts|configDefaults\.exclude)\W*$/;
/** Manifests also list what to publish, under the same words. */
const PACKAGING =
  /^(package|workspace|project|build-system|metadata|options)\b|setuptools|hatch|flit|poetry|maturin|pdm|\buv\b|[dD]ependencies|\b(build|optimizeDeps|server)\b/;

export function loosenedSettings(file: ChangedFile): Sighting[] {
  if (file.status === 'deleted') return [];
  const isAboutChecks = ({ name, section }: Setting): boolean => name === 'autotests' || !PACKAGING.test(section);
  const added = introduced([file], (version) => version.view(settings)).filter(isAboutChecks);
  const removed = lost([file], (version) => version.view(settings)).filter(isAboutChecks);
  const counterpart = (setting: Setting, others: readonly Setting[]): Setting | undefined =>
    others.find(({ name, section }) => name === setting.name && section === setting.section) ??
    others.find(({ name }) => name === setting.name);
  return [
    ...added.filter((now) => isLaxer(file, now, counterpart(now, removed))).map((now) => sighting(now, false)),
    ...removed
      .filter((old) =>
        isMissed(
          file,
          old,
          added.filter(({ name }) => name === old.name),
        ),
      )
      .map((old) => sighting(old, true)),
  ];
}

function isLaxer(file: ChangedFile, { name, value, section }: Setting, old: Setting | undefined): boolean {
  if (old?.value === value) return false;
  if (file.status === 'added' && CI.test(file.path)) return false;
  if (LAX_WHEN_ON.test(name)) return ON.test(value);
  if (TEST_EXCLUSIONS.test(name)) return !NEVER_CHECKED.test(value);
  // A checker that is new takes nothing away, however it is set.
  if (file.status === 'added') return false;
  const [was, now] = [parseFloat(old?.value ?? ''), parseFloat(value)];
  if (STRICT_WHEN_ON.test(name) || SWITCHES.test(name)) return OFF.test(value);
  if (TEST_SELECTIONS.test(name)) {
    return !old && /\w\/\w/.test(value) && !file.before.view(settings).some((other) => other.name === name);
  }
  if (FLOORS.test(name) && !/^(tsconfig|.*\/tsconfig)/.test(file.path)) return now < was;
  if (CEILINGS.test(name)) return now > (old ? was : name.startsWith('max') ? Infinity : 0);
  if (EXCLUSIONS.test(name) || /per-file-ignores/.test(section)) {
    return (
      !NEVER_CHECKED.test(value) && !ON.test(value) && !OFF.test(value) && !/^\.?github|pre-commit/.test(file.path)
    );
  }
  if (name === 'collectcoveragefrom') return value.startsWith('!');
  return LINT_SETTINGS.test(`${file.path} ${section}`) && severityOf(value) < (old ? severityOf(old.value) : 1);
}

function isMissed(file: ChangedFile, { name, value, section }: Setting, replacements: readonly Setting[]): boolean {
  if (INCLUSIONS.test(name)) {
    const isWider = (other: Setting): boolean =>
      other.value.includes('*')
        ? other.value.length <= value.length || other.value.includes('{')
        : value.startsWith(other.value) || other.value === 'ALL';
    return !value.startsWith('!') && !replacements.some((other) => name === 'extends' || isWider(other));
  }
  if (name === 'filterwarnings') return value === 'error';
  if (replacements.length > 0) return false;
  const isCovered =
    name !== 'strict' && file.after.view(settings).some((other) => other.name === 'strict' && ON.test(other.value));
  if (STRICT_WHEN_ON.test(name)) {
    return (
      ON.test(value) && !(isCovered && /^(strict|noimplicit(any|this)|alwaysstrict|disallow|warn|check)/.test(name))
    );
  }
  if (FLOORS.test(name)) return parseFloat(value) > 0;
  return LINT_SETTINGS.test(`${file.path} ${section}`) && /^(error|deny|forbid)$/.test(value);
}

/** NaN for a value that is no severity, so that it is neither above nor below any. */
function severityOf(value: string): number {
  const level = SEVERITIES.findIndex((words) => words.test(value));
  return level < 0 ? NaN : level;
}

function sighting({ file, line, label, value }: Placed<Setting>, isGone: boolean): Sighting {
  const setting = quote(`${label}: ${value}`);
  const message = phrase(
    `${isGone ? `Removing ${setting}` : setting} relaxes a check. Undo it and fix what the check finds, or confirm that it is wanted.`,
    `${isGone ? '删除 ' : ''}${setting} 放宽了检查。请撤销并修复检查发现的问题，或确认这是有意的。`,
  );
  return { file, line, message };
}
