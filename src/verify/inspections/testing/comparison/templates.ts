// A formatter lays out the code inside f-strings and template literals too.
import { STRINGS } from '../../../../syntax/languages';
import type { SyntaxNode } from '../../../../syntax/node';
import { canonical, tokenize, type Tokens } from '../../../../syntax/tokens';
import type { Version } from '../../version';

const HOLES = new Set(['interpolation', 'template_substitution']);

/** The tokens, with the code inside each template in one layout. The text around that code stays as it is. */
export function withPlainTemplates(version: Version, tokens: Tokens): Tokens {
  return tokens.map((token) => (/^"[^]*\{/.test(token) ? (version.view(plainTemplates).get(token) ?? token) : token));
}

function plainTemplates(version: Version): Map<string, string> {
  const templates = version.nodes(STRINGS).filter(({ children }) => children.some((child) => child.is(HOLES)));
  return new Map(templates.map((template) => [tokenize(template.text).at(-1) ?? '', plainTemplate(template)]));
}

function plainTemplate({ text, children }: SyntaxNode): string {
  const holes = children.filter((child) => child.is(HOLES));
  const plain = holes.reduce((current, hole) => current.replace(hole.text, () => plainHole(hole)), text);
  return tokenize(plain).at(-1) ?? '';
}

function plainHole(hole: SyntaxNode): string {
  const [code] = hole.children;
  const rest = hole.text.slice((code?.end ?? hole.start) - hole.start).trimStart();
  // Python's `{total = }` prints the code as it is written.
  if (!code || rest.startsWith('=')) return hole.text;
  // Escaped, the quotes of a string in the code do not end the template.
  return `${hole.textBefore(code).trimEnd()}${canonical(code.text).replaceAll('"', '\\"')}${rest}`;
}
