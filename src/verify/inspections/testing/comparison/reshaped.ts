// Expectations that a change writes in another shape, with every value that they had.
import { canonical, isLiteral, isName, isSubsequence, type Tokens } from '../../../../syntax/tokens';
import type { Version } from '../../version';
import { implies } from '../claims/implication';
import { listAt, literalsIn } from '../claims/values';
import { helpers } from '../helpers';
import { RENAMED, type Held } from './held';
import type { SourceEdits } from './obsolete';

interface Leeway {
  /** Whether the change gives a function more parameters. */
  readonly takesMore: (name: string) => boolean;
  readonly defaults: ReadonlySet<string>;
}

/** A value that is compared without one of these has to have the right type already. */
const CONVERSION = /^(str(ing)?|String|u?int\d*|float\d*|Number|list|to_?[sS]tring|(int|long|double)Value)$/;
/** The comparison takes time by the square of the length. */
const MAX_TOKENS = 400;
/** Operators that would bind otherwise without the parentheses around them. */
const LOOSE = /^([-+?]|\|\||or|if|for)$/;

/** What may differ: grouping, a conversion that is gone, an object's name, and how arguments are given. */
export function isReshaped({ fullClaim: next, file }: Held, { fullClaim: old }: Held, edits: SourceEdits): boolean {
  if (next.relation !== old.relation || next.operands.length !== old.operands.length) return false;
  if (old.operands.some(({ length }) => length > MAX_TOKENS)) return false;
  const leeway: Leeway = {
    takesMore: (name) => edits.signatures.has(name) || file.after.view(widenedHelpers).has(name),
    defaults: file.after.view(literalsOfNewHelpers),
  };
  const isEachKept = old.operands.every((operand, place) => {
    const shapes = old.relation === 'equal' && !old.negated ? [operand, unconverted(operand)] : [operand];
    return shapes.some((shape) => keepsArguments(ungrouped(next.operands[place] ?? []), ungrouped(shape), leeway));
  });
  return isEachKept && implies({ ...next, operands: old.operands }, old);
}

function keepsArguments(next: Tokens, old: Tokens, leeway: Leeway): boolean {
  const opener = next.indexOf('(');
  if (opener < 0) return readsAlike(next, old);
  if (!readsAlike(next.slice(0, opener + 1), old.slice(0, opener + 1))) return false;
  const [list, oldList] = [listAt(next, opener), listAt(old, opener)];
  if (list.args.length > oldList.args.length && !leeway.takesMore(next[opener - 1] ?? '')) return false;
  const missing = oldList.args.toReversed();
  for (const argument of list.args) {
    const wanted = missing.at(-1);
    if (wanted && (keepsArguments(argument, wanted, leeway) || builds(argument, wanted, leeway))) missing.pop();
  }
  return (
    missing.length === 0 && keepsArguments(next.slice(opener + list.length), old.slice(opener + oldList.length), leeway)
  );
}

/** `booking({ from: 10 })` for an object that was written out, and whose other values the new helper has. */
function builds([callee, ...given]: Tokens, old: Tokens, { defaults }: Leeway): boolean {
  const isCall = callee === RENAMED && given[0] === '(' && listAt(given, 0).length === given.length;
  if (!isCall || !/^([{[]|new$|[A-Z])/.test(old[0] ?? '')) return false;
  const words = given.filter((token) => isName(token) || isLiteral(token));
  return isSubsequence(words, old) && literalsIn(old).every((value) => given.includes(value) || defaults.has(value));
}

/** An object whose name is gone from the file may have taken one that was there before. */
function readsAlike(next: Tokens, old: Tokens): boolean {
  const isRenamedObject = (index: number): boolean => old[index] === RENAMED && old[index + 1] === '.';
  return next.length === old.length && old.every((token, index) => token === next[index] || isRenamedObject(index));
}

/** The test file's own functions that take more parameters than they did. */
function widenedHelpers(after: Version): Set<string> {
  const countIn = (version: Version | undefined, name: string): number =>
    version?.view(helpers).get(name)?.[0]?.field('parameters')?.children.length ?? NaN;
  const names = [...after.view(helpers).keys()];
  return new Set(names.filter((name) => countIn(after, name) > countIn(after.counterpart, name)));
}

function literalsOfNewHelpers(after: Version): Set<string> {
  const fresh = [...after.view(helpers)].filter(([name]) => !after.counterpart?.view(helpers).has(name));
  return new Set(fresh.flatMap(([, [helper]]) => literalsIn(after.tokensOf(helper))));
}

function unconverted(tokens: Tokens): Tokens {
  if (/^\( (int|long|short|byte|char) \)$/.test(canonical(tokens.slice(0, 3)))) return tokens.slice(3);
  const [first = '', method = ''] = [tokens[0], /^\. (\w+) \( \)$/.exec(canonical(tokens.slice(-4)))?.[1]];
  if (CONVERSION.test(method)) return tokens.slice(0, -4);
  return CONVERSION.test(first) && listAt(tokens, 1).length === tokens.length - 1 ? tokens.slice(2, -1) : tokens;
}

/** Without the parentheses that a linter asks for, or that a cast or an `await` has left behind. */
function ungrouped(tokens: Tokens): Tokens {
  const needless = new Set(
    tokens.flatMap((token, index) => {
      const before = tokens[index - 1] ?? '';
      if (token !== '(' || isName(before) || /^[)\]>!/%]$/.test(before)) return [];
      const { length, args } = listAt(tokens, index);
      const isPlain = args.length === 1 && !args.flat().some((part) => LOOSE.test(part));
      return isPlain ? [index, index + length - 1] : [];
    }),
  );
  return tokens.filter((_, index) => !needless.has(index));
}
