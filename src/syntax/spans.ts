import { isCodeFile } from './file-kinds';
import { COMMENTS, STRINGS } from './languages';
import type { SyntaxNode } from './node';

export interface Span {
  readonly start: number;
  readonly end: number;
}

/** The parts of a file that are not code. Python's docstrings count as comments. */
export interface Spans {
  readonly comments: readonly Span[];
  readonly strings: readonly Span[];
}

const QUOTED = /"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'/.source;
const SLASHES = /(?<![:\w])\/\/.*|(?<![^\s(])\/\*[^]*?(?:\*\/|$(?![^]))/.source;
const HASH = /(?<!\S)#(?![[{]).*/.source;
const MARKUP = /<!--[^]*?(?:-->|$(?![^]))/.source;

/** How comments are written in the languages that have no grammar here; the first match counts. */
const COMMENT_STYLES: readonly (readonly [RegExp, string])[] = [
  [/\.(sql|lua)$/, `--.*|${SLASHES}`],
  [/\.(html?|xml|csproj|props|vue|svelte|astro)$/, `${MARKUP}|${SLASHES}`],
  [/\.php$/, `${SLASHES}|${HASH}`],
  [/\.(py|rb|exs?|pl|r|sh|bash|zsh|ps1|graphql|gql)$/i, HASH],
  [/\.(json[c5]?|gradle|proto|prisma|thrift|s?css|less|mod)$/, SLASHES],
];

export const NOT_CODE: ReadonlySet<string> = new Set([...COMMENTS, ...STRINGS]);

/** Takes a tree's `NOT_CODE` nodes. */
export function spansOfNodes(nodes: readonly SyntaxNode[]): Spans {
  return { comments: nodes.filter(isComment), strings: nodes.filter((node) => !isComment(node) && !isTypeName(node)) };
}

export function spansInText(path: string, text: string): Spans {
  const style = COMMENT_STYLES.find(([pattern]) => pattern.test(path))?.[1] ?? (isCodeFile(path) ? SLASHES : HASH);
  const comments: Span[] = [];
  const strings: Span[] = [];
  for (const { 0: whole, 1: quoted, index } of text.matchAll(new RegExp(`(${QUOTED})|${style}`, 'g'))) {
    (quoted ? strings : comments).push({ start: index, end: index + whole.length });
  }
  return { comments, strings };
}

/** The text with the spans turned to spaces, so that offsets and lines stay. `margin` characters at each end are kept. */
export function blanked(text: string, spans: readonly Span[], margin = 0): string {
  let result = '';
  for (const { start, end } of spans) {
    const [from, to] = [start + margin, end - margin];
    if (from < result.length || to <= from) continue;
    result +=
      text.slice(result.length, from) + text.slice(from, to).replace(/[^\n]+/g, (line) => ' '.repeat(line.length));
  }
  return result + text.slice(result.length);
}

export function isComment(node: SyntaxNode): boolean {
  const isDocstring = node.is('string') && node.parent?.is('expression_statement') && /^r?("""|''')/.test(node.text);
  return node.is(COMMENTS) || !!isDocstring;
}

function isTypeName(node: SyntaxNode): boolean {
  return !!node.parent?.is('predefined_type');
}
