// Public functions in the languages that have no grammar here, compared by their headers.
import { groupBy } from '../../../common/group-by';
import { canonical, splitAt, tokenize } from '../../../syntax/tokens';
import type { ChangedFile } from '../changed-file';
import { matching } from '../rule';
import type { Version } from '../version';
import { textFunctions, type TextFunction } from './text-functions';

export interface BrokenFunction {
  readonly name: string;
  /** For one that is gone, its line before the change. */
  readonly line: number;
  readonly was: string;
  /** Undefined for one that is gone. */
  readonly now?: string;
}

type Header = Pick<TextFunction, 'name' | 'parameters' | 'text' | 'line'>;

const PROTOTYPE = /^(?!return|typedef|static)(?:[\w:<>]+[ *&]+)+(\w+)\((.*)\)(?: const)?;$/;
const MODIFIERS = /\b(public|open|static|virtual|async|inline|extern|suspend|def|fun|func|function|self\.)/g;
/** Where a function is public unless it says otherwise. */
const OPEN_BY_DEFAULT = /\.(kts?|scala|rb|exs?|dart)$/;
/** Callers there write no names, so only the types count. */
const TYPE_FIRST = /\.(cs|dart|h|hpp|php)$/;

export function brokenTextFunctions({ before, after }: ChangedFile): BrokenFunction[] {
  const now = groupBy(publicFunctions(after), ({ name }) => name);
  return publicFunctions(before).flatMap((old): BrokenFunction[] => {
    const namesakes = now.get(old.name) ?? [];
    const [first] = namesakes;
    if (!first) return [{ name: old.name, line: old.line, was: old.text }];
    const isKept = namesakes.some((next) => !isWhole(old) || !isWhole(next) || accepts(next, old, before.path));
    return isKept ? [] : [{ name: old.name, line: first.line, was: old.text, now: first.text }];
  });
}

function publicFunctions(version: Version): Header[] {
  if (/\.h(pp)?$/.test(version.path)) {
    return matching(version.code, PROTOTYPE).map((line) => {
      const [, name = '', parameters = ''] = PROTOTYPE.exec(line.text) ?? [];
      return { ...line, name, parameters };
    });
  }
  const privateFrom = /^\s*(private|protected)$/m.exec(version.path.endsWith('.rb') ? version.code : '')?.index;
  const isOpen = ({ text, name, line }: Header): boolean =>
    OPEN_BY_DEFAULT.test(version.path) &&
    !/^(private|internal|protected|override|defp)\b/.test(text) &&
    !name.startsWith('_') &&
    (privateFrom === undefined || line < version.lineAt(privateFrom));
  return version.view(textFunctions).filter((found) => /^(public|open) (?!override)/.test(found.text) || isOpen(found));
}

function isWhole({ text }: Header): boolean {
  return text.includes(')') || !text.includes('(');
}

function accepts(next: Header, old: Header, path: string): boolean {
  const [was, now] = [parametersOf(old), parametersOf(next)];
  const isOptional = (parameter: string): boolean =>
    /=|^[*&{]|\\ \\|\.{3}|^(params|vararg) /.test(parameter) || (path.endsWith('.rb') && /: ./.test(parameter));
  const shapeOf = (parameter = ''): string => {
    const declared = parameter.replace(/ (=|\\ \\) .*/, '');
    if (path.endsWith('.rb')) return /^\w+ :/.exec(declared)?.[0] ?? '';
    return TYPE_FIRST.test(path) ? declared.replace(/ ?\S+$/, '') : declared.includes(':') ? declared : '';
  };
  const isKept = (parameter: string, index: number): boolean =>
    index < now.length && ['', shapeOf(now[index])].includes(shapeOf(parameter));
  return was.every(isKept) && now.slice(was.length).every(isOptional) && keepsResult(next, old);
}

/** The type stands after the parameters, or before the name. One that is not written is not compared. */
function keepsResult(next: Header, old: Header): boolean {
  const resultOf = ({ text, name }: Header): string | undefined =>
    (
      /\) *(?:->|:) *([^{=]+)[^)]*$/.exec(text)?.[1] ??
      text.slice(0, Math.max(0, text.indexOf(`${name}(`))).replace(MODIFIERS, '')
    ).replace(/\s/g, '') || undefined;
  const [was, now] = [resultOf(old), resultOf(next)];
  return !was || !now || was === now;
}

function parametersOf({ parameters }: Header): string[] {
  return splitAt(tokenize(parameters.replace(/<[^=]*?>/g, '')), ',').map(canonical);
}
