// Expressions that only put a value together, and compute nothing.
import { anyOf } from '../../../common/patterns';
import { isLiteral, isName, type Tokens } from '../../../syntax/tokens';
import type { Version } from '../version';

/** Keywords and types that stand in a value without being read. */
const KEYWORD =
  /^(new|await|as|const|mut|vec|struct|interface|any|byte|bool|usize|(u?int|float)\d*|[uif]\d+|gin|H|http|Status[A-Z]\w+)$/;
/** Functions that wrap or copy a value, or make an empty one. A variable may have such a name too. */
const WRAPPER =
  /^(make|map|string|list|dict|set|tuple|array|iter|Ok|Some|jsonify|(list|map|set|mutableList)Of|empty(List|Map|Set))$/;
/** The same, as members of a type or a value. */
const WRAPPING_MEMBER = anyOf(
  /^(of|from|valueOf|resolve|just|ok|success|completedFuture|FromResult|CompletedTask|noContent|build)$/,
  /^([dD]efault|[eE]mpty(List|Map|Set)?|to_string|to_owned|to_vec|into|clone|copy|slice)$/,
);
const COLLECTION = anyOf(
  /^(Ok|Some|Vec|String|Decimal|Array|List|Map|Set|Stack|Vector|(Array|Priority)(Deque|Queue))$/,
  /(Array|Linked|Skip|Hash|Tree|Weak|Enum|Index|Sorted|Ordered|Immutable)(List|Map|Set)$/,
);
const INTERPOLATION = /^".*([$#]\{|\$[a-z]|\\\()/s;
const OPERATOR = /^([-+/%?^~]|&&|\|\||[=!]==?|[<>]=|\?\.)$/;
const PATTERN = /^(\/|(Pattern|re) \. compile \(|regexp \. MustCompile \(|new RegExp \()/;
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
    return (
      (isMember || /^[A-Z][A-Z_\d]+$/.test(token)) &&
      token !== 'ZERO' &&
      !KEYWORD.test(token) &&
      !WRAPPING_MEMBER.test(token)
    );
  };
  return tokens.filter(
    (token, at) => !isKey(tokens, at) && (isLiteral(token) ? !BLANK.test(token) : isConstant(token, at)),
  );
}

/** Whether a value calls a constructor of the project's own, which may do any amount of work. */
export function makesObject(tokens: Tokens): boolean {
  return tokens.some(
    (token, at) =>
      /^[A-Z]/.test(token) &&
      !COLLECTION.test(token) &&
      (/^(\(|::)$/.test(tokens[at + 1] ?? '') || (tokens[at - 1] === 'new' && tokens[at + 1] === '<')) &&
      tokens[at - 1] !== '.',
  );
}

/** Any name but a key, a type, a constant or a wrapper. */
function isVariable(tokens: Tokens, at: number, callsTypes: boolean): boolean {
  const [before = '', token = '', after = ''] = [tokens[at - 1], tokens[at], tokens[at + 1]];
  if (!isName(token) || isKey(tokens, at) || KEYWORD.test(token) || isWrapper(tokens, at)) return false;
  // Go writes `pkg.Type{…}`.
  if (!/^[A-Z]/.test(token)) return !(after === '.' && tokens[at + 3] === '{');
  if (after === '(') return before !== 'new' && !(callsTypes && before !== '.');
  const isFieldOfVariable = before === '.' && !/^[A-Z]/.test(tokens[at - 2] ?? '') && after !== '{';
  return tokens.length === 1 || isFieldOfVariable;
}

function isWrapper(tokens: Tokens, at: number): boolean {
  const [before = '', token = '', after = ''] = [tokens[at - 1], tokens[at], tokens[at + 1]];
  if (before === '.' || before === '::') return WRAPPING_MEMBER.test(token);
  // Go writes `map[string]int` and `[]string`.
  const isGoType = before === ']' || tokens[at - 2] === 'map' || (token === 'map' && after === '[');
  return WRAPPER.test(token) && (after === '(' || isGoType);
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

/** The tokens with each of the file's constants that holds a regular expression replaced by it. */
export function withPatterns(version: Version, tokens: Tokens): Tokens {
  const patterns = version.view(patternsOf);
  return tokens.flatMap((token) => patterns.get(token) ?? token);
}

function constantsOf(version: Version): Map<string, Tokens> {
  return new Map(namedValues(version).filter(([, tokens]) => ingredientsOf(tokens, true)?.length === 0));
}

function patternsOf(version: Version): Map<string, Tokens> {
  return new Map(namedValues(version).filter(([, tokens]) => PATTERN.test(tokens.join(' '))));
}

function namedValues(version: Version): [string, Tokens][] {
  return version.declarations.flatMap(({ kind, name, node }): [string, Tokens][] => {
    const holder = node.field('declarator') ?? node;
    const value =
      kind === 'value' && /^_*[A-Z]|^[a-z]+[A-Z]/.test(name)
        ? (holder.field('value') ?? holder.field('right'))
        : undefined;
    return value && value.text.length < 300 ? [[name, version.tokensOf(value)]] : [];
  });
}
