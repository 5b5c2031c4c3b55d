import { declarationsOf, type Declaration, type DeclarationKind } from './declarations';
import { isDocFile } from './file-kinds';
import { languageOf } from './languages';
import { parse } from './parse';

export interface OutlineEntry {
  readonly name: string;
  readonly kind: DeclarationKind | 'section';
  /** From 1. */
  readonly line: number;
  readonly endLine: number;
  /** On one line, without the body. */
  readonly signature: string;
  /** 0 at the top of the file, 1 for a member, and so on. */
  readonly depth: number;
  readonly exported: boolean;
}

const MAX_SIGNATURE_CHARS = 200;
const HEADING = /^(?<indent>#{1,6}) +(?<name>.+)/;
const KEYWORD_DECLARATION =
  /^(?<indent>\s*)(?:[a-z]+ ){0,3}(?:def|fun|func|function|fn|sub|class|module|object|struct|enum|interface|trait|protocol) +(?<name>[\w.$?!]+)/;
const C_FUNCTION =
  /^(?<indent>\s{0,8})(?!return|else|new|await|throw)(?:[\w:<>,*&[\]?]+ +){1,6}\*?(?<name>[\w:~]+)\([^;]*$/;

/** A file's declarations in document order; in a language with no grammar, the lines that look like them. */
export async function outline(path: string, text: string): Promise<OutlineEntry[]> {
  const language = languageOf(path);
  const tree = await parse(path, text, { shallow: true });
  if (!language || !tree) return outlineByLines(text, isDocFile(path));
  return declarationsOf(tree.root, language).map((declaration) => {
    const { name, kind, node, exported } = declaration;
    const signature = oneLine(signatureOf(declaration));
    return { name, kind, line: node.line, endLine: node.endLine, signature, depth: depthOf(declaration), exported };
  });
}

function signatureOf({ node, definition }: Declaration): string {
  const body = definition.field('body');
  // The keywords in `export const a` and `type A struct` belong to the nodes around the declaration.
  const statement = node
    .ancestors()
    .findLast((outer) => outer.parent && !outer.field('body') && outer.line === node.line);
  const keywords = /^[a-z ]*$/.exec(statement?.textBefore(node) ?? '')?.[0] ?? '';
  return keywords + (body ? node.textBefore(body) : (node.text.split('\n', 1)[0] ?? ''));
}

function depthOf({ owner }: Declaration): number {
  return owner ? depthOf(owner) + 1 : 0;
}

function outlineByLines(text: string, isProse: boolean): OutlineEntry[] {
  const lines = text.split('\n');
  const starts = lines.flatMap((whole, index) => {
    const line = whole.slice(0, MAX_SIGNATURE_CHARS);
    const match = isProse ? HEADING.exec(line) : (KEYWORD_DECLARATION.exec(line) ?? C_FUNCTION.exec(line));
    const { name, indent = '' } = match?.groups ?? {};
    const depth = isProse ? indent.length - 1 : Math.min(indent.length, 1);
    return name ? [{ name: name.trim(), line: index + 1, signature: oneLine(line), depth }] : [];
  });
  return starts.map((start, index) => {
    const endLine = (starts[index + 1]?.line ?? lines.length + 1) - 1;
    return { ...start, kind: isProse ? 'section' : 'function', endLine, exported: true };
  });
}

function oneLine(signature: string): string {
  const line = signature.replace(/\s+/g, ' ').trim();
  return line.length > MAX_SIGNATURE_CHARS ? `${line.slice(0, MAX_SIGNATURE_CHARS)}…` : line;
}
