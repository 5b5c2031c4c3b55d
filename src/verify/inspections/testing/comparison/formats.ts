// The many ways to put values into a string, all read as the pieces joined by `+`.
import { tokenize, type Tokens } from '../../../../syntax/tokens';
import { listAt, respelled } from '../claims/values';

/** Gives the value of code that stands inside a string. */
type Resolver = (code: Tokens) => Tokens;

interface Format {
  /** How many tokens it takes up. */
  readonly length: number;
  readonly text: string;
  /** Captures a hole's code, where it has any, and how the value is laid out. */
  readonly hole: RegExp;
  readonly args: readonly Tokens[];
}

const TEMPLATE_HOLE = /\$\{((?:[^{}]|\{[^{}]*\})*)\}()/g;
const BRACE_HOLE = /(?<!\{)\{((?:[^{}:!]|!=)*)([:!][^{}]*)?\}/g;
const PERCENT_HOLE = /%()(?:[sdv]|([-+#.\d]*[a-zA-Z]))/g;
const FORMATTING_CALL = /^(?:(?:format|panic) !|(?:fmt \. )?Sprintf|String \. format)(?= \( ")/;

/** A format among the values of another stays as it is written, since a variable may be built from itself. */
export function withPlainFormats(written: Tokens, resolve: Resolver): Tokens {
  if (!written.some((token) => /^"[^]*[{%]/.test(token))) return written;
  // A long format is written as several strings.
  const tokens = respelled(written);
  const plain: Tokens[] = [];
  for (let index = 0; index < tokens.length; index++) {
    const format = formatAt(tokens, index);
    plain.push(format ? joined(format, resolve) : tokens.slice(index, index + 1));
    index += (format?.length ?? 1) - 1;
  }
  return plain.flat();
}

function formatAt(tokens: Tokens, index: number): Format | undefined {
  const head = tokens.slice(index, index + 5);
  const [first = '', second = '', third = ''] = head;
  const callee = FORMATTING_CALL.exec(head.join(' '))?.[0].split(' ');
  if (callee) {
    const { length, args } = listAt(tokens, index + callee.length);
    const [[text = '', ...more] = [], ...values] = args;
    const hole = callee.includes('!') ? BRACE_HOLE : PERCENT_HOLE;
    return more.length > 0 ? undefined : { length: callee.length + length, text, hole, args: values };
  }
  if (first === 'f' && second.startsWith('"')) return { length: 2, text: second, hole: BRACE_HOLE, args: [] };
  if (!first.startsWith('"')) return undefined;
  if (second === '.' && /^format(ted)?$/.test(third)) {
    const { length, args } = listAt(tokens, index + 3);
    return { length: 3 + length, text: first, hole: third === 'format' ? BRACE_HOLE : PERCENT_HOLE, args };
  }
  if (second === '%') {
    const [value = []] = listAt(tokens, index + 1).args;
    const { length, args } = third === '(' ? listAt(tokens, index + 2) : { length: value.length, args: [value] };
    return { length: 2 + length, text: first, hole: PERCENT_HOLE, args };
  }
  return first.includes('${') ? { length: 1, text: first, hole: TEMPLATE_HOLE, args: [] } : undefined;
}

function joined({ text, hole, args }: Format, resolve: Resolver): Tokens {
  if (text === '""') return [text];
  const unused = [...args];
  const valueOf = (code: string): Tokens => {
    const named = args.find(([name, sign]) => name === code && sign === '=')?.slice(2);
    return (code === '' ? unused.shift() : (named ?? args[Number(code)])) ?? resolve(tokenize(code));
  };
  // Splitting at a pattern with two captures gives text, code and layout in turn.
  const parts: (string | undefined)[] = text.slice(1, -1).split(hole);
  const pieces = parts.map((part = '', index) => {
    if (index % 3 === 1) return valueOf(part);
    return part === '' ? [] : [`"${part}"`];
  });
  const filled = pieces.filter((piece) => piece.length > 0);
  // A value alone in a string has still been turned into text.
  const isAlone = filled.length === 1 && !filled[0]?.[0]?.startsWith('"');
  const sum = filled.flatMap((piece) => ['+', ...piece]).slice(1);
  return isAlone ? [...sum, '.', 'to_string', '(', ')'] : sum;
}
