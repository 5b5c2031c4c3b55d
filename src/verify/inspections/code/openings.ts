// The ways in which a change lets more past the guards that were there.
import { BRANCHES, FUNCTIONS } from '../../../syntax/languages';
import type { SyntaxNode } from '../../../syntax/node';
import { argumentsOf, calledName, conditionOf, HANDLERS } from '../../../syntax/statements';
import { canonical, isLiteral, isName, tokenize, wordsOf, type Tokens } from '../../../syntax/tokens';
import type { ChangedFile } from '../changed-file';
import { changedNodes } from '../differences';
import { introduced, lost, matching, type Mark, type Placed } from '../rule';
import { isTestCode } from '../testing/cases';
import type { Line, Version } from '../version';
import { spansAny, writtenFunctions } from './bodies';
import { guardAt, guards, isInValidator, LETS_PASS, outcomeOf, type Guard } from './guards';
import { importedNames } from './imported-names';
import { productLines } from './protections';
import { withConstants, withPatterns } from './values';

const GUARDED_GROUP = /^(admin|authed|authenticated|authori[sz]ed|protected|private|secured?)\b/;
/** With a guard against bad values, the most new lines that still count as an edit of that guard. */
const MAX_LINES_WRITTEN = 8;
/** A call that is there to fail: by its name, or by the error that it gives. */
const CHECKING_CALL = /\b(?:(?:check|require|validate|ensure)\w*(?=\()|\w+(?=\(.*\)\?)|(?<=\berr :?= [\w.]*)\w+(?=\())/;
const GUARDING_MIDDLEWARE = /\.use(\([\w.]*)?(auth(?!or\b)|login|csrf)/i;
const REGISTRATION = /^\w+\.(use\w*|map\w+|get|post|put|patch|delete|route|mount)\(.*/i;

/** Each does a job safely, and the next does the same job with no care for what it is given. */
const TWINS: readonly (readonly [RegExp, RegExp])[] = [
  [/\b(execFile|spawn)(Sync)?\(/, /(?<![\w.])exec(Sync)?\(/],
  [/\.text\(|\.(textContent|innerText)\b/, /\.html\(|\.innerHTML\b/],
  [/\b(random(Int|UUID)|crypto\.\w+|uuid4|secrets\.\w+)\(/, /\b(Math\.random|random\.\w+|Date\.now)\(/],
  [/\b(basename|Base|GetFileName)\(/, /\b(join|Join|resolve|Combine)\((?!.*\b(basename|Base|GetFileName)\()/],
  [/\breq\.body\.\w/, /\b(update|create|assign)\w*\(.*\breq\.body\b(?!\.)/],
];

/** Calls that take the place of a safer one. */
export function unsafeTwins(files: readonly ChangedFile[]): Placed<Mark & Line>[] {
  const detector = (pattern: RegExp) => (version: Version) => matching(version.view(productLines), pattern);
  return files.flatMap((file) =>
    TWINS.flatMap(([safe, unsafe]) => {
      const gone = lost([file], detector(safe));
      const replaces = ({ line }: Line): boolean => gone.some((old) => Math.abs(old.line - line) <= 1);
      return gone.length === 0 ? [] : introduced([file], detector(unsafe)).filter(replaces);
    }),
  );
}

/** Checks of input that the change takes away, or after which more may get through. */
export function droppedGuards(files: readonly ChangedFile[]): Placed<Mark & Line>[] {
  const gone = lost(files, guards).filter(({ purpose }) => purpose !== 'incidental');
  const added = gone.length > 0 ? introduced(files, guards) : [];
  const shapes = new Set(added.map(({ key }) => shapeOf(key)));
  const conditions = added.map(({ key }) => alternativesOf(key));
  const subjects = new Set(added.flatMap(({ key }) => tokenize(key).filter(isName)));
  // A condition that gains an alternative, or a tighter bound, refuses all that it did.
  const isWidened = (old: readonly string[]): boolean =>
    conditions.some((next) => old.every((part) => next.some((other) => refusesAsMuch(other, part))));
  const inlined = new Set(
    added.map(({ changed, key }) => inlinedIn(changed.after, withImportedConstants(changed.after, key, files))),
  );
  const isDropped = (old: Placed<Guard>): boolean => {
    if (isWidened(alternativesOf(old.key)) || inlined.has(inlinedIn(old.changed.before, old.key))) return false;
    if (old.purpose === 'security') return true;
    if (shapes.has(shapeOf(old.key))) return false;
    // In a larger rewrite, a check of a value may have gone anywhere.
    if (old.changed.added.size > (old.purpose === 'validation' ? MAX_LINES_WRITTEN : 0)) return false;
    if (isDelegated(old, files)) return false;
    return added.length === 0 || tokenize(old.key).some((token) => subjects.has(token));
  };
  return gone.filter(isDropped);
}

/** New ways out of a function that checked who is asking, or what was sent, and routes that now precede their guard. */
export function bypasses(files: readonly ChangedFile[]): Placed<Mark & Line>[] {
  return [...introduced(files, earlyPasses), ...files.flatMap(overtakingRoutes)];
}

/** Whether a call in the guard's place hands its subject to a check that was written before this change. */
function isDelegated({ changed, key, line }: Placed<Guard>, files: readonly ChangedFile[]): boolean {
  const isWrittenNow = (name: string): boolean =>
    writtenFunctions(files).some(({ declaration }) => declaration.name === name);
  const subjects = tokenize(key).filter(isName);
  return matching(changed.after.view(productLines), CHECKING_CALL).some(
    (call) =>
      changed.added.has(call.line) &&
      Math.abs(call.line - line) <= 1 &&
      !/^(if|elif|return)\b(?!.*\berr :=)/.test(call.text) &&
      tokenize(call.text).some((token) => subjects.includes(token)) &&
      (!/null/i.test(call.key) || /^\w+ == null$/.test(key)) &&
      !isWrittenNow(call.key),
  );
}

/** A condition with the value of each constant that it imports from another of the changed files. */
function withImportedConstants(version: Version, condition: string, files: readonly ChangedFile[]): string {
  const imported = new Set(version.view(importedNames).flatMap(({ name, path }) => (path.at(-1) === name ? name : [])));
  const valueOf = (token: string): Tokens => {
    const [home, rival] = files.filter(({ after }) => after.declarations.some(({ name }) => name === token));
    return home && !rival ? withConstants(home.after, [token]) : [token];
  };
  return condition
    .split(' ')
    .flatMap((token) => (imported.has(token) ? valueOf(token) : token))
    .join(' ');
}

/** A condition as it reads with no constant, and with no pattern compiled beforehand. */
function inlinedIn(version: Version, condition: string): string {
  return withConstants(version, withPatterns(version, condition.split(' ')))
    .join(' ')
    .replace(/Pattern \. compile \( (".*?") \) \. matcher \( (.+?) \) \. matches \( \)/g, '$2 . matches ( $1 )')
    .replace(/Pattern \. matches \( (".*?") , (\w+) \)/g, '$2 . matches ( $1 )')
    .replace(/re \. compile \( ((?:r )?".*?") \) \. (\w+) \(/g, 're . $2 ( $1 ,');
}

function alternativesOf(condition: string): string[] {
  return condition.split(/ (?:\|\||or) /);
}

function refusesAsMuch(condition: string, old: string): boolean {
  const [next, was] = [condition, old].map((each) => /^(.+) ([<>]=?|===?) (\d[\w.]*)$/.exec(each));
  if (!next || !was || next[1] !== was[1]) return condition === old;
  const [sign = '', oldSign = ''] = [next[2], was[2]];
  const rise = Number(next[3]) - Number(was[3]);
  if (sign.startsWith('=')) return condition === old;
  if (!oldSign.startsWith('=') && sign[0] !== oldSign[0]) return false;
  if (rise === 0) return sign.endsWith('=') || sign === oldSign;
  return sign.startsWith('<') ? rise > 0 : rise < 0;
}

/** With other names but the same literals and comparisons, a condition is taken to have been moved or renamed. */
function shapeOf(condition: string): string {
  return tokenize(condition.replace(/(<=?) (\w+) (<=?)/, '$1 $2 and $2 $3').replace(/(?<= )>(?==? )/g, '<'))
    .filter((token) => isLiteral(token) || /^([<>=!|&/]|and$|or$)/.test(token))
    .sort()
    .join(' ');
}

/** What stands between a route's path and its handler. */
export function middleware(version: Version): (Mark & Line)[] {
  const routes = changedNodes(version, 'call_expression').filter((call) =>
    /^(get|post|put|patch|delete|all|use)$/i.test(calledName(call)),
  );
  return routes.flatMap((route) => {
    const [path, ...steps] = [...chainedPath(route), ...argumentsOf(route)];
    if (!/^["'`]\//.test(path?.text ?? '') || isTestCode(version, route.line)) return [];
    const named = steps.slice(0, -1).filter((step) => step.is('identifier') || step.is('call_expression'));
    // So does the group that it is added to, where that is named for who may enter.
    const receiver = route.field('function')?.children.slice(0, 1) ?? [];
    const group = receiver.filter(({ text }) => GUARDED_GROUP.test(wordsOf(text)));
    return [...group, ...named].map(({ text, line }) => ({ key: canonical(`${path?.text} ${text}`), line, text }));
  });
}

/** The path in `router.route('/a').get(…).put(…)`. */
function chainedPath(call: SyntaxNode): SyntaxNode[] {
  const earlier = call.field('function')?.field('object');
  if (!earlier?.is('call_expression')) return [];
  return calledName(earlier) === 'route' ? argumentsOf(earlier) : chainedPath(earlier);
}

function earlyPasses(version: Version, file: ChangedFile): (Mark & Line)[] {
  const edited = version === file.after ? file.added : file.removed;
  return changedNodes(version, new Set([...BRANCHES, ...HANDLERS])).flatMap((branch) => {
    const owner = branch.closest(FUNCTIONS);
    if (!owner || !LETS_PASS.test(outcomeOf(version, branch))) return [];
    if (!spansAny(branch, edited) || edited.has(owner.line)) return [];
    const isSkipped = (check: SyntaxNode): boolean =>
      !edited.has(check.line) &&
      (branch.is(HANDLERS) || check.start > branch.start) &&
      guardAt(version, check)?.purpose === 'security';
    const opens = owner.findAll(BRANCHES).some(isSkipped) || (isInValidator(branch) && !branch.is(HANDLERS));
    const text = conditionOf(branch)?.text ?? branch.text;
    return opens && !isTestCode(version, branch.line) ? { key: canonical(text), line: branch.line, text } : [];
  });
}

/** Middleware guards only what is registered after it. */
function overtakingRoutes(changed: ChangedFile): Placed<Mark & Line>[] {
  if (!GUARDING_MIDDLEWARE.test(changed.before.text)) return [];
  const unguarded = ({ code }: Version): (Mark & Line)[] =>
    matching(code.slice(0, Math.max(0, code.search(GUARDING_MIDDLEWARE))), REGISTRATION);
  return introduced([changed], unguarded).filter(({ text }) => changed.before.code.includes(text));
}
