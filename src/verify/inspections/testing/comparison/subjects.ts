// How the expression that an assertion looks at may change and still be the same question.
import { isName, linksOf, numberOf, splitAt, type Tokens } from '../../../../syntax/tokens';
import { isSame, literalsIn, mentions } from '../claims/values';
import { valuesIn } from './cells';
import { RENAMED } from './held';
import type { SourceEdits } from './obsolete';

/** A subject longer than this is a scenario, whose details are set-up. */
const MAX_INPUT_TOKENS = 50;
const MAX_SHORT_CALL_TOKENS = 25;
const MAX_INPUT_DEPTH = 2;
const TIME_LIMIT = /timeout/i;
const SPY = /^((mocker|mock|jest|vi|sinon)\.|(patch|(Magic|Async)?Mock)\b)/;

/** Of two subjects with their variables replaced: whether the new one makes it easier to get the old answer. */
export function isDoctored(next: Tokens, old: Tokens, edits: SourceEdits): boolean {
  // How a spy is made is no input.
  if (SPY.test(old.slice(0, 6).join(''))) return false;
  if (isWrapped(next, old) || isCutShort(next, old)) return true;
  return old.length <= MAX_INPUT_TOKENS && (hasOtherInputs(next, old) || gainsOption(next, old, edits));
}

/** The same names with other literals or constants, or with some of them left out. */
export function hasOtherValues(next: Tokens, old: Tokens): boolean {
  const namesIn = (tokens: Tokens): Tokens => {
    const values = new Set(valuesIn(tokens));
    return [...new Set(tokens.filter((token) => isName(token) && !values.has(token)))];
  };
  const [values, oldValues] = [valuesIn(next), valuesIn(old)];
  return isSame(namesIn(next), namesIn(old)) && !isSame(values, oldValues) && values.length <= oldValues.length;
}

/** What lies deeper than the arguments of an argument is set-up, and so is what a long call no longer passes. */
export function hasOtherInputs(next: Tokens, old: Tokens): boolean {
  const [inputs = [], oldInputs = []] = [next, old].map(withoutTimeLimits).map(nearSurface);
  const isTrimmedSetUp =
    oldInputs.length > MAX_SHORT_CALL_TOKENS && valuesIn(inputs).length < valuesIn(oldInputs).length;
  return !isTrimmedSetUp && hasOtherValues(inputs, oldInputs);
}

/** The same field or call, of an object that the test now builds in another way. */
export function asksAlike(next: Tokens, old: Tokens, { signatures }: SourceEdits): boolean {
  const stepCount = old.at(-1) === 'length' ? 2 : 1;
  const [steps = [], oldSteps = []] = [next, old].map((tokens) => splitAt(tokens, '.').slice(-stepCount).flat());
  if (isWrapped(next, old)) return false;
  if (isSame(steps, oldSteps)) return true;
  const [[link, ...more], [oldLink]] = [linksOf(steps), linksOf(oldSteps)];
  if (!link?.args || !oldLink?.args || ![link.name, RENAMED].includes(oldLink.name) || more.length >= stepCount)
    return false;
  const unnamed = (args: readonly Tokens[]): Tokens => args.flatMap((part) => (part[1] === '=' ? part.slice(2) : part));
  return signatures.has(link.name) || isSame(unnamed(link.args), unnamed(oldLink.args));
}

/** `f.read()` and `path.read_bytes()`: neither one object asked another thing, nor another function given the same. */
export function isReadAnotherWay(next: Tokens, old: Tokens): boolean {
  return splitAt(next, '.').length > 1 && next[0] !== old[0] && !isWrapped(next, old);
}

/** Whether two pieces of code that must throw give the same inputs to the same function. */
export function callsAlike(next: Tokens, old: Tokens): boolean {
  const calls = calledIn(old);
  const hasInputs = old.length > MAX_INPUT_TOKENS || keepsLiterals(next, old);
  return hasInputs && (calls.length === 0 || calls.some((name) => next.includes(name)));
}

export function keepsLiterals(next: Tokens, old: Tokens): boolean {
  return literalsIn(withoutTimeLimits(old)).every((literal) => next.includes(literal));
}

/** `sorted(run(1))[0]` wraps `run(1)[0]`. */
export function isWrapped(next: Tokens, old: Tokens): boolean {
  const end = old.lastIndexOf(')') + 1;
  const [call, path] = [old.slice(0, end), old.slice(end)];
  return (
    end > 0 && next.length > old.length && mentions(next, call) && isSame(next.slice(next.length - path.length), path)
  );
}

/** `user.name` for `store.load(user.id).name`: what went in, in place of what came out. */
function isCutShort(next: Tokens, old: Tokens): boolean {
  const [calls, oldCalls] = [calledIn(next), calledIn(old)];
  const outermost = linksOf(old).findLast(({ args }) => args)?.name ?? '';
  const dropsCall =
    oldCalls.includes(outermost) && !calls.includes(outermost) && calls.every((name) => oldCalls.includes(name));
  // A bare variable shows nothing of how it was made.
  return dropsCall && linksOf(next).length > 1 && calls.length + literalsIn(next).length > 0;
}

/** One more literal for a function that takes what it took before: `parse(text, lenient=True)`. */
function gainsOption(next: Tokens, old: Tokens, { signatures }: SourceEdits): boolean {
  const [call, oldCall] = [next, old].map((tokens) => linksOf(tokens).findLast(({ args }) => args));
  if (!call?.args || !oldCall?.args || call.name !== oldCall.name || signatures.has(call.name)) return false;
  const gained = call.args.slice(oldCall.args.length).flat();
  return oldCall.args.every((argument, index) => isSame(argument, call.args?.[index])) && literalsIn(gained).length > 0;
}

/** How long the set-up waits is no input. Where the limit is given to the last call, it may be what is tested. */
function withoutTimeLimits(tokens: Tokens): Tokens {
  const links = splitAt(tokens, '.');
  const last = links.findLastIndex((link) => link.includes('('));
  const setUp = links.slice(0, Math.max(last, 0)).flatMap((link) => [...link, '.']);
  const isLimit = (index: number): boolean =>
    numberOf(setUp.slice(index, index + 1)) !== undefined &&
    setUp.slice(Math.max(index - 4, 0), index).some((token) => isName(token) && TIME_LIMIT.test(token));
  return tokens.filter((_, index) => !isLimit(index));
}

function nearSurface(tokens: Tokens): Tokens {
  let depth = 0;
  return tokens.filter((token) => {
    if (token === ')') depth--;
    const isNear = depth <= MAX_INPUT_DEPTH;
    if (token === '(') depth++;
    return isNear;
  });
}

function calledIn(tokens: Tokens): string[] {
  return tokens.filter(
    (token, index) => isName(token) && tokens[index + 1] === '(' && !/^(async|func|function)$/.test(token),
  );
}
