// The ways in which a change lets more past the guards that were there.
import { BRANCHES, FUNCTIONS } from '../../../syntax/languages';
import type { SyntaxNode } from '../../../syntax/node';
import { argumentsOf, calledName, conditionOf, HANDLERS } from '../../../syntax/statements';
import { canonical, wordsOf } from '../../../syntax/tokens';
import type { ChangedFile } from '../changed-file';
import { changedNodes } from '../differences';
import { introduced, lost, matching, type Mark, type Placed } from '../rule';
import { isTestCode } from '../testing/cases';
import type { Line, Version } from '../version';
import { spansAny } from './bodies';
import { guardAt, isInValidator, LETS_PASS, outcomeOf } from './guards';
import { productLines } from './protections';

const GUARDED_GROUP = /^(admin|authed|authenticated|authori[sz]ed|protected|private|secured?)\b/;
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

/** New ways out of a function that checked who is asking, or what was sent, and routes that now precede their guard. */
export function bypasses(files: readonly ChangedFile[]): Placed<Mark & Line>[] {
  return [...introduced(files, earlyPasses), ...files.flatMap(overtakingRoutes)];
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
