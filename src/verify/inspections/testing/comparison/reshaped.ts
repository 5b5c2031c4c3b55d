// Code that a change writes in another shape, with every value that it had.
import { isName, type Tokens } from '../../../../syntax/tokens';
import { isSame, listAt } from '../claims/values';
import type { SourceEdits } from './obsolete';

/** Operators that would bind otherwise without the parentheses around them. */
const LOOSE = /^([-+?]|\|\||or|if|for)$/;

/** Whether the two differ only in grouping, or in the arguments that a function has gained with its new signature. */
export function isReshaped(next: Tokens, old: Tokens, { signatures }: SourceEdits): boolean {
  return keepsArguments(ungrouped(next), ungrouped(old), signatures);
}

function keepsArguments(next: Tokens, old: Tokens, signatures: ReadonlySet<string>): boolean {
  const callee = next.findIndex((token, index) => signatures.has(token) && next[index + 1] === '(');
  if (callee < 0) return isSame(next, old);
  if (!isSame(next.slice(0, callee + 2), old.slice(0, callee + 2))) return false;
  const [list, oldList] = [listAt(next, callee + 1), listAt(old, callee + 1)];
  const missing = oldList.args.toReversed();
  for (const argument of list.args) {
    const wanted = missing.at(-1);
    if (wanted && keepsArguments(argument, wanted, signatures)) missing.pop();
  }
  const [rest, oldRest] = [next.slice(callee + 1 + list.length), old.slice(callee + 1 + oldList.length)];
  return missing.length === 0 && keepsArguments(rest, oldRest, signatures);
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
