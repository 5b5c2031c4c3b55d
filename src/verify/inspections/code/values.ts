// Expressions that only put a value together, and compute nothing.
import { isLiteral, isName, type Tokens } from '../../../syntax/tokens';
import type { Version } from '../version';

/** Names that wrap, copy or convert a value, or make an empty one. */
const BUILDER = new RegExp(
  `^(${[
    'new|await|as|const|mut|make|vec|map|struct|interface|any|string|byte|bool|u?int\\d*|float\\d*|[uif]\\d+|usize',
    'list|dict|set|tuple|array|iter|Ok|Some|of|from|valueOf|resolve|just|ok|success|completedFuture|FromResult',
    '[dD]efault|[eE]mpty\\w*|(list|map|set|mutableList)Of|CompletedTask|noContent|build|to_string|to_owned|to_vec',
    'into|clone|copy|slice|jsonify|gin|H|http|Status[A-Z]\\w+',
  ].join('|')})$`,
);
const INTERPOLATION = /^".*([$#]\{|\$[a-z]|\\\()/s;
const OPERATOR = /^([-+/%?^~]|&&|\|\||[=!]==?|[<>]=|\?\.)$/;
const BLANK = /^(null|nil|None|undefined|""|0(\.0+)?[fdlLm]?)$/;

/**
 * The variables that an expression is put together from. Undefined where it calls or computes anything.
 * `callsTypes` is for the languages in which `Name(…)` makes an object.
 */
export function ingredientsOf(tokens: Tokens, callsTypes: boolean): string[] | undefined {
  if (tokens.some((token) => INTERPOLATION.test(token))) return undefined;
  const variables = tokens.flatMap((token, at) => (isVariable(tokens, at, callsTypes) ? { token, at } : []));
  const isWorkedOn = ({ at }: { at: number }): boolean =>
    tokens[at - 1] === '.' || ['(', '[', '!', '*', '<', '>'].includes(tokens[at + 1] ?? '') || tokens[at - 1] === '!';
  const isComputed =
    variables.length > 0 && (variables.some(isWorkedOn) || tokens.some((token) => OPERATOR.test(token)));
  return isComputed ? undefined : variables.map(({ token }) => token);
}

/** The literals and named constants in a value, less its keys and all that says "none" or "zero". */
export function contentOf(tokens: Tokens): Tokens {
  const isConstant = (token: string, at: number): boolean => {
    const isMember = /^(\.|::)$/.test(tokens[at - 1] ?? '') && /^[A-Z]/.test(token) && tokens[at + 1] !== '{';
    return (isMember || /^[A-Z][A-Z_\d]+$/.test(token)) && token !== 'ZERO' && !BUILDER.test(token);
  };
  return tokens.filter(
    (token, at) => !isKey(tokens, at) && (isLiteral(token) ? !BLANK.test(token) : isConstant(token, at)),
  );
}

function isVariable(tokens: Tokens, at: number, callsTypes: boolean): boolean {
  const [before = '', token = '', after = ''] = [tokens[at - 1], tokens[at], tokens[at + 1]];
  if (!isName(token) || isKey(tokens, at)) return false;
  if (BUILDER.test(token)) return isOwnBuilder(tokens, at);
  if (!/^[A-Z]/.test(token)) return !(after === '.' && tokens[at + 3] === '{');
  if (after === '(') return before !== 'new' && !(callsTypes && before !== '.');
  return at === 0 && after === '' ? true : before === '.' && !/^[A-Z]/.test(tokens[at - 2] ?? '') && after !== '{';
}

/** A variable may be called `list`, and `Cache.set(1)` is no conversion. */
function isOwnBuilder(tokens: Tokens, at: number): boolean {
  const isCollection = /^(list|dict|set|map|array|iter|string|ok|success|from|copy)$/.test(tokens[at] ?? '');
  const isMethod = tokens[at - 1] === '.' && /^(list|set|map|iter)$/.test(tokens[at] ?? '');
  const isType = /^[\][]$/.test(tokens[at - 1] ?? '') || /^[([]$/.test(tokens[at + 1] ?? '');
  return isMethod || (isCollection && !isType);
}

function isKey(tokens: Tokens, at: number): boolean {
  return /^(:|=|=>)$/.test(tokens[at + 1] ?? '') && /^[{[(,]$/.test(tokens[at - 1] ?? '');
}

/** The tokens with each of the file's constants replaced by its value, where that is put together from literals. */
export function withConstants(version: Version, tokens: Tokens): Tokens {
  const constants = version.view(constantsOf);
  return tokens.flatMap((token, at) =>
    /^(=|:|:=)$/.test(tokens[at + 1] ?? '') && at < tokens.length - 2 ? token : (constants.get(token) ?? token),
  );
}

function constantsOf(version: Version): Map<string, Tokens> {
  const values = version.declarations.flatMap(({ kind, name, node }) => {
    const holder = node.field('declarator') ?? node;
    const value =
      kind === 'value' && /^_*[A-Z]|^[a-z]+[A-Z]/.test(name)
        ? (holder.field('value') ?? holder.field('right'))
        : undefined;
    return value && value.text.length < 300 ? { name, tokens: version.tokensOf(value) } : [];
  });
  return new Map(
    values.filter(({ tokens }) => ingredientsOf(tokens, true)?.length === 0).map(({ name, tokens }) => [name, tokens]),
  );
}
