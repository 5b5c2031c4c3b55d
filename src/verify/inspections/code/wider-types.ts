// Whether a type takes all that another did, as far as their canonical texts show. An empty one takes anything.
import type { CodeLanguage } from '../../../syntax/languages';
import { isSubsequence, splitAt } from '../../../syntax/tokens';

export type Accepts = (type: string, old: string) => boolean;

/** Rust's parameter types that take an argument of another type as it is. */
const CONVERSIONS = [
  [/^(.+)$/, 'impl Into < $1 >'],
  [/^(?:& )?(.+)$/, 'impl AsRef < $1 >'],
  [/^& str$/, 'impl Into < String >'],
  [/^& Vec < (.*) >$/, '& [ $1 ]'],
  [/^& String$/, '& str'],
  [/^& PathBuf$/, '& Path'],
] as const;

export const ACCEPTS: Record<CodeLanguage, Accepts> = {
  javascript: accepts,
  go: accepts,
  python: acceptsInPython,
  rust: acceptsInRust,
  java: acceptsInJava,
};

/** Whether Rust makes a parameter of this type out of any argument of the old one. */
export function converts(type: string, old: string): boolean {
  return CONVERSIONS.some(([from, to]) => old.replace(from, to) === type);
}

function accepts(type: string, old: string): boolean {
  if (!type || !old || plainly(type) === 'any' || onlyGainsOptions(type, old)) return true;
  const members = (union: string): string[] => splitAt(plainly(union).split(' '), '|').map((part) => part.join(' '));
  return members(old).every((member) => members(type).includes(member));
}

/** Python has many spellings for one type, so only built-in ones are compared, and without what they hold. */
function acceptsInPython(type: string, old: string): boolean {
  const outline = (text: string): string =>
    text
      .replace(/^Optional \[ (.*) \]$/, '$1 | None')
      .replace(/ \[.*\]/, '')
      .toLowerCase();
  const isBuiltIn = /^(int|float|str|bytes|bool|list|dict|set|tuple|none|\W)+$/.test(outline(type) + outline(old));
  return !isBuiltIn || accepts(outline(type).replace('float', 'float | int'), outline(old));
}

function acceptsInRust(type: string, old: string): boolean {
  const bare = (text: string): string =>
    text.replace(/ < ' \w+ >|' \w+ (, )?| \+ (\? Sized|use <.*>)/g, '').replace(/\( ((?:impl|dyn) [^,]*) \)$/, '$1');
  const [now, was] = [bare(type), bare(old)];
  const asksToChange = was.startsWith('& ') && !was.startsWith('& mut ') && now.startsWith('& mut ');
  return !asksToChange && accepts(now, was);
}

/** A raw type, or one with wildcards alone, takes any arguments. */
function acceptsInJava(type: string, old: string): boolean {
  const bare = (text: string): string => text.replace(/ < \?( , \?)* >|@ \w+ /g, '');
  return accepts(bare(type), bare(old)) || bare(type) === bare(old).replace(/ <.*>/, '');
}

/** One spelling for what has several, and without the bars and brackets that formatters differ on. */
function plainly(type: string): string {
  return type
    .replace(/\b(readonly|mut|final) |\bthis : \w+ , /g, '')
    .replace(/(?<=[(<:,=]|=>) \|(?= )|\( (?=infer \w+ \))|(?<=\( infer \w+) \)/g, '')
    .replace(/interface \{ \}|\bunknown\b/g, 'any')
    .replace(/\b(?:Readonly)?Array < (\w+) >/g, '$1 [ ]');
}

/** An object's type with more optional members, or a function's with more optional parameters. */
function onlyGainsOptions(type: string, old: string): boolean {
  const required = (text: string): number => text.match(/\w :/g)?.length ?? 0;
  const hasRoom = /[{(]/.test(old) || type.startsWith(`${old} & {`);
  const gainsOptions = hasRoom && type.includes('? :') && required(type) <= required(old);
  return gainsOptions && isSubsequence(old.split(' '), type.split(' '));
}
