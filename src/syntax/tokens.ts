// Code as a list of tokens, in which layout, quote style and optional punctuation make no difference.

export type Tokens = readonly string[];

/** One step of `a.b(c, d).e`: a name and, where it is called, its arguments. */
export interface Link {
  readonly name: string;
  readonly args?: readonly Tokens[];
}

const TOKEN =
  /"""[^]*?"""|'''[^]*?'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`(?:\\.|[^`\\])*`|\d[\w.]*(?:(?<=\de)[-+]\d+)?|[\w$\u00AA-\uFFFF]+|[=!]==?|[<>:]=|&&|\|\||::|[-=]>|\?\.|\.{3}|[^\s;]/g;
const OPENERS = new Set(['(', '[', '{']);
const CLOSERS = new Set([')', ']', '}']);
const WORD_LITERALS = new Set(['true', 'false', 'True', 'False', 'null', 'nil', 'None', 'undefined']);

/** Of code that has no comments. Every string comes out in double quotes. */
export function tokenize(code: string): Tokens {
  const tokens = (code.match(TOKEN) ?? []).map(normalized);
  return tokens.filter((token, index) => token !== ',' || !CLOSERS.has(tokens[index + 1] ?? ''));
}

/** Equal for two pieces of code that only a formatter could tell apart. */
export function canonical(code: string | Tokens): string {
  const tokens = typeof code === 'string' ? tokenize(code) : code;
  return tokens.join(' ').replace(/\( ([\w$]+) \) =>/g, '$1 =>');
}

/** Every run of letters and digits, in strings too. */
export function namesAndNumbersIn(code: string): string[] {
  return code.match(/[\w$\u00AA-\uFFFF]+/g) ?? [];
}

export function isName(token: string): boolean {
  return /^[A-Za-z$_\u00AA-\uFFFF]/.test(token) && !WORD_LITERALS.has(token);
}

export function isLiteral(token: string): boolean {
  return /^["\d]/.test(token) || WORD_LITERALS.has(token);
}

/** Whether the tokens are literals and punctuation alone. The keys of an object do not count as names. */
export function isData(tokens: Tokens): boolean {
  const isVariable = (token: string, index: number): boolean =>
    (isName(token) && tokens[index + 1] !== ':' && token !== 'vec') || token.includes('${');
  return tokens.length > 0 && !tokens.some(isVariable);
}

export function numberOf(tokens: Tokens | undefined): number | undefined {
  const value = Number(tokens?.join('').replace(/(?<=\d)[fdlL]$/, '') || NaN);
  return Number.isNaN(value) ? undefined : value;
}

/** The parts between the separators that lie outside all brackets. */
export function splitAt(tokens: Tokens, ...separators: string[]): Tokens[] {
  const parts: string[][] = [[]];
  let depth = 0;
  for (const token of tokens) {
    if (CLOSERS.has(token)) depth--;
    if (depth === 0 && separators.includes(token)) parts.push([]);
    else parts.at(-1)?.push(token);
    if (OPENERS.has(token)) depth++;
  }
  return parts.filter((part) => part.length > 0);
}

/** Whether `whole` has all of `part`, in order. */
export function isSubsequence(part: Tokens, whole: Tokens): boolean {
  return whole.reduce((found, value) => (value === part[found] ? found + 1 : found), 0) === part.length;
}

export function withoutParentheses(tokens: Tokens): Tokens {
  const isWrapped = tokens[0] === '(' && closerOf(tokens, 0) === tokens.length - 1;
  return isWrapped ? withoutParentheses(tokens.slice(1, -1)) : tokens;
}

/** The names outside all brackets, each with the arguments that follow it. */
export function linksOf(tokens: Tokens): Link[] {
  const links: Link[] = [];
  for (let index = 0; index < tokens.length; index++) {
    const token = tokens[index] ?? '';
    if (OPENERS.has(token)) {
      const closer = closerOf(tokens, index);
      const last = links.at(-1);
      const args = splitAt(tokens.slice(index + 1, closer), ',');
      if (token === '(' && last && !last.args) links[links.length - 1] = { name: last.name, args };
      index = closer;
    } else if (token !== 'await' && (isName(token) || WORD_LITERALS.has(token))) {
      links.push({ name: token });
    }
  }
  return links;
}

/** `parseHTTPHeader` and `parse_http_header` both give `parse http header`. */
export function wordsOf(name: string): string {
  const words = name
    .replace(/([a-z\d])([A-Z])|([A-Z])([A-Z][a-z])/g, '$1$3 $2$4')
    .replace(/[^A-Za-z\d\u00AA-\uFFFF]+/g, ' ');
  return words.trim().toLowerCase();
}

/** The index of the bracket that ends what the token at `opener` starts, or else the length. */
export function closerOf(tokens: Tokens, opener: number): number {
  let depth = 1;
  for (let index = opener + 1; index < tokens.length; index++) {
    if (OPENERS.has(tokens[index] ?? '')) depth++;
    if (CLOSERS.has(tokens[index] ?? '') && --depth === 0) return index;
  }
  return tokens.length;
}

function normalized(token: string): string {
  if (token.length === 1) return token;
  if (/^\d/.test(token)) return token.replaceAll('_', '');
  const quote = /^("""|'''|["'`])(?=.)/s.exec(token)?.[0];
  return quote ? `"${token.slice(quote.length, -quote.length).replace(/\\(?=["'])/g, '')}"` : token;
}
