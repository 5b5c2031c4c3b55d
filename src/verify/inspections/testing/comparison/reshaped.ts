// Expectations that a change writes in another shape, with every value that they had.
import { canonical, isName, type Tokens } from '../../../../syntax/tokens';
import type { Version } from '../../version';
import { helpers } from '../assertions';
import { implies } from '../claims/implication';
import { listAt } from '../claims/values';
import { RENAMED, type Held } from './held';
import type { SourceEdits } from './obsolete';

/** A value that is compared without one of these has to have the right type already. */
const CONVERSION = /^(str(ing)?|String|u?int\d*|float\d*|Number|list|to_?[sS]tring|(int|long|double)Value)$/;
/** Operators that would bind otherwise without the parentheses around them. */
const LOOSE = /^([-+?]|\|\||or|if|for)$/;

/** What may differ: grouping, a conversion that is gone, an object's name, and the arguments that a new signature asks for. */
export function isReshaped({ fullClaim: next, file }: Held, { fullClaim: old }: Held, edits: SourceEdits): boolean {
  if (next.relation !== old.relation || next.operands.length !== old.operands.length) return false;
  const takesMore = (name: string): boolean => edits.signatures.has(name) || file.after.view(widenedHelpers).has(name);
  const isEachKept = old.operands.every((operand, place) => {
    const shapes =
      place === 0 && old.relation === 'equal' && !old.negated ? [operand, unconverted(operand)] : [operand];
    return shapes.some((shape) => keepsArguments(ungrouped(next.operands[place] ?? []), ungrouped(shape), takesMore));
  });
  return isEachKept && implies({ ...next, operands: old.operands }, old);
}

function keepsArguments(next: Tokens, old: Tokens, takesMore: (name: string) => boolean): boolean {
  const callee = next.findIndex((token, index) => next[index + 1] === '(' && takesMore(token));
  if (callee < 0) return readsAlike(next, old);
  if (!readsAlike(next.slice(0, callee + 2), old.slice(0, callee + 2))) return false;
  const [list, oldList] = [listAt(next, callee + 1), listAt(old, callee + 1)];
  const missing = oldList.args.toReversed();
  for (const argument of list.args) {
    const wanted = missing.at(-1);
    if (wanted && keepsArguments(argument, wanted, takesMore)) missing.pop();
  }
  const [rest, oldRest] = [next.slice(callee + 1 + list.length), old.slice(callee + 1 + oldList.length)];
  return missing.length === 0 && keepsArguments(rest, oldRest, takesMore);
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

function unconverted(tokens: Tokens): Tokens {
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
