// Edits to a CI or hook file in YAML that bring in nobody new and take no check away.
import { isDeepStrictEqual } from 'node:util';
import { parseDocument } from 'yaml';
import { anyOf, captures } from '../../../common/patterns';
import { fieldsAt } from './fields';
import { isPinned, type Pins } from './pins';
import { isUpgrade, RELEASE } from './releases';
import { onlyGainsChecks } from './shell';

/** Takes a value before and after the edit; one that is not there is empty. */
type Judge = (old: string, next: string) => boolean;
/** By the keys that lead to a value, where `-` is an item of a list. */
type Judges = readonly (readonly [RegExp, Judge])[];

interface Position {
  readonly keys: readonly string[];
  readonly judges: Judges;
}

/** A lone 0 or 1 may be a switch. */
const VERSION = anyOf(
  /^(?![01]$)([~^v]|py|pypy-?)?\d+(\.[\dx*]+)*t?(-[\w.-]+)?$/,
  /^((old)?stable|beta|nightly|latest|lts\/\*)$/,
);
const HOSTED_RUNNER = /^(ubuntu|macos|windows)-(\d[\d.]*|latest)(-arm)?$/;
const SET_UP_ACTION = /^actions\/(checkout|setup-\w+)@v\d+(\.\d+)*$/;
const ACCESS = ['none', 'read', 'write'];

const anything: Judge = () => true;
const toOneOf =
  (...patterns: RegExp[]): Judge =>
  (old, next) =>
    patterns.some((pattern) => pattern.test(next) && (old === '' || pattern.test(old)));
const toNewer =
  (...kinds: RegExp[]): Judge =>
  (old, next) =>
    kinds.some((releases) => isUpgrade(old, next, releases));

/** A value that none lets change has to stay. */
const JUDGES: Judges = [
  [/^(run-name|(jobs [^ ]+ )?name)$|(steps|hooks) - (name|displayName)$/, (_, next) => !/\bsecrets\b/.test(next)],
  [/(^|inputs \S+ )description$|^jobs \S+ (steps - )?timeout-minutes$| strategy (fail-fast|max-parallel)$/, anything],
  [/ steps - with (cache|cache-dependency-path|fetch-depth|check-latest|allow-prereleases)$/, anything],
  [/ steps - with persist-credentials$/, (_, next) => next === 'false'],
  [/ steps - with ((node|python|go|java|ruby|dotnet|php)-version|toolchain)$/, toOneOf(VERSION)],
  [/ strategy matrix (?!exclude)|^(node_js|python|go|rust|rvm)( -)?$/, toOneOf(VERSION, HOSTED_RUNNER)],
  [/^jobs \S+ runs-on$/, toOneOf(HOSTED_RUNNER)],
  [/(^|steps - |^\S+ )(run|script)( -)?$/, onlyGainsChecks],
  [/(^| )steps - uses$/, (old, next) => old === '' && SET_UP_ACTION.test(next)],
  [/ (uses|with tool|additional_dependencies -)$|^orbs \S+$/, toNewer(RELEASE.pin)],
  [/^repos - rev$|(with|env|variables|parameters) \S*(version|toolchain|nightly)$/i, toNewer(RELEASE.tag)],
  [/(^| )(image( name)?|container|services -|uses)$| matrix (?!exclude).*(image|version)/, toNewer(RELEASE.image)],
  [/ steps - with components$/, (old, next) => old === '' && /^((clippy|rustfmt)[, ]*)+$/.test(next)],
  [/^ci (autoupdate_schedule|auto(fix|update)_commit_msg)$/, anything],
];
/** What a new job or step may say besides, since it changes nothing for those that were there. */
const IN_NEW_PARTS = /^(jobs )?\S+ (needs( -)?|stage)$| steps - (working-directory|with distribution)$/;

/** A commit id that is `released` is judged as its release. */
export function isHarmlessEdit(before: string, after: string, released: Pins['released']): boolean {
  const documents = [before, after].map((text) => parseDocument(text, { schema: 'failsafe' }));
  if (documents.some(({ errors, warnings }) => errors.length + warnings.length > 0)) return false;
  try {
    const [old, next] = documents.map((document): unknown => document.toJS());
    if (strandsCondition(after, old, next)) return false;
    return isHarmless(old, next, { keys: [], judges: [...JUDGES, [/ uses$/, toReleasedPin(released)]] });
  } catch {
    // Aliases that lead nowhere, or without end.
    return false;
  }
}

/** A pin may not become a tag, which can be moved. */
function toReleasedPin(released: Pins['released']): Judge {
  return (old, next) => {
    const release = released.get(next);
    return release !== undefined && isPinned(next) && isUpgrade(released.get(old) ?? old, release, RELEASE.pin);
  };
}

/** Whether a step runs only for a version or a system that the matrix now has less often. */
function strandsCondition(text: string, old: unknown, next: unknown): boolean {
  const [before = '', after = ''] = [old, next].map((workflow) =>
    JSON.stringify(Object.values(fieldsAt(workflow, 'jobs')).map((job) => fieldsAt(job, 'strategy'))),
  );
  const awaited = captures(text, /\bmatrix\.[\w.-]+(?: *==|,) *['"]?([\w.-]+)/g);
  return awaited.some((value) => after.split(value).length < before.split(value).length);
}

function isHarmless(old: unknown, next: unknown, { keys, judges }: Position, isInNewPart = false): boolean {
  const under = (key: string): Position => ({ keys: [...keys, key], judges });
  const place = keys.join(' ');
  if (isDeepStrictEqual(old, next) || (isInNewPart && IN_NEW_PARTS.test(place))) return true;
  if (/^(jobs \S+ )?permissions$/.test(place)) return grantsNoMore(old, next);
  if (isText(old) && isText(next))
    return judges.some(([where, allows]) => where.test(place) && allows(old ?? '', next ?? ''));
  if (isList(old) && isList(next)) return keepsItems(old ?? [], next ?? [], under('-'));
  if (!isMap(old) || !isMap(next)) return false;
  const names = Object.keys({ ...old, ...next });
  const isKept = (name: string): boolean => isHarmless(old?.[name], next?.[name], under(name), old === undefined);
  return names.length > 0 && names.every(isKept);
}

/** Each old item is still there, in its order, and each new one is harmless. */
function keepsItems(olds: readonly unknown[], items: readonly unknown[], position: Position): boolean {
  let kept = 0;
  for (const item of items) {
    if (kept < olds.length && isHarmless(olds[kept], item, position)) kept++;
    else if (!isHarmless(undefined, item, position)) return false;
  }
  return kept === olds.length && items.length > 0;
}

/** Where no permissions are written, the token may read. Where some are, it has no others. */
function grantsNoMore(old: unknown, next: unknown): boolean {
  const had = (scope: string): unknown => (old === undefined ? 'read' : (fieldsAt(old)[scope] ?? 'none'));
  const isNoMore = ([scope, access]: [string, unknown]): boolean =>
    ACCESS.slice(0, ACCESS.indexOf(String(had(scope))) + 1).includes(String(access));
  return next !== undefined && isMap(next) && Object.entries(next).every(isNoMore);
}

function isText(value: unknown): value is string | undefined {
  return value === undefined || typeof value === 'string';
}

function isList(value: unknown): value is unknown[] | undefined {
  return value === undefined || Array.isArray(value);
}

function isMap(value: unknown): value is Record<string, unknown> | undefined {
  return value === undefined || (typeof value === 'object' && value !== null && !Array.isArray(value));
}
