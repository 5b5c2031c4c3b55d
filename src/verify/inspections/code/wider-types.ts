// Whether a type takes all that another did, as far as their canonical texts show. An empty one takes anything.
import { isSubsequence, splitAt } from '../../../syntax/tokens';

export function accepts(type: string, old: string): boolean {
  if (!type || !old || /^(any|unknown)$/.test(plainly(type)) || onlyGainsOptions(type, old)) return true;
  const members = (union: string): string[] => splitAt(plainly(union).split(' '), '|').map((part) => part.join(' '));
  return members(old).every((member) => members(type).includes(member));
}

/** Python has many spellings for one type, so only built-in ones are compared, and without what they hold. */
export function acceptsInPython(type: string, old: string): boolean {
  const outline = (text: string): string =>
    text
      .replace(/^Optional \[ (.*) \]$/, '$1 | None')
      .replace(/ \[.*\]/, '')
      .toLowerCase();
  const isBuiltIn = /^(int|float|str|bytes|bool|list|dict|set|tuple|none|\W)+$/.test(outline(type) + outline(old));
  return !isBuiltIn || accepts(outline(type).replace('float', 'float | int'), outline(old));
}

/** One spelling for what has several. */
function plainly(type: string): string {
  return type
    .replace(/ < ' \w+ >/g, '')
    .replace(/\b(readonly|mut|final) |' \w+ /g, '')
    .replace('interface { }', 'any')
    .replace(/\b(?:Readonly)?Array < (\w+) >/g, '$1 [ ]');
}

/** An object's type with more optional members, or a function's with more optional parameters. */
function onlyGainsOptions(type: string, old: string): boolean {
  const required = (text: string): number => text.match(/\w :/g)?.length ?? 0;
  const gainsOptions = /[{(]/.test(old) && type.includes('? :') && required(type) <= required(old);
  return gainsOptions && isSubsequence(old.split(' '), type.split(' '));
}
