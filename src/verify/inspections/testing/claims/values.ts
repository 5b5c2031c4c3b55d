// Expressions as values: what their spelling adds nothing to, and what can be read from a literal.
import {
  isLiteral,
  isName,
  closerOf,
  numberOf,
  splitAt,
  withoutParentheses,
  type Tokens,
} from '../../../../syntax/tokens';

/** On tokens joined by spaces, in which a string has no space. */
const SPELLINGS: readonly (readonly [RegExp, string])[] = [
  [/(?<!\S)(?:[ur] |r # )("\S*)(?: #)?/g, '$1'],
  [/" (?:\+ )?"/g, ''],
  [/(?<=[=,:([] )\( ("\S*) \)/g, '$1'],
  [/(?<!\S)String :: from \( ("\S*) \)/g, '$1'],
  [
    /(?<=") \. (?:to_string|to_owned|into) \( \)| \. (?:as_str|as_ref|as_slice|clone|unwrap) \( \)| \. expect \( "\S* \)/g,
    '',
  ],
  [/(?<=[\w)\]]) (?:!|\?)(?= \.|$| [),])/g, ''],
  // Casts and type arguments, where they leave the value as it is
  [
    / as (?:const|any|unknown|never|string|number|(?:\w+ \. )*[A-Z]\w*(?: < [^()]*? >)?)(?: \[ \])*(?= [),}\]]| as |$)/g,
    '',
  ],
  [/(?<=^|[(,] )\( (?:double|float|\w+ \[ \]|[A-Z][a-z]\w*(?: < [^()]* >)?) \) (?=[\w("])/g, ''],
  [/(?<=\bnew \w+) <[^()]* >(?= \()/g, ''],
  [/(?<=^|[(,=] )(?:& (?:mut )?)?(?:[a-z]\w* :: )*(?:vec ! )?/g, ''],
  [
    /(?<!\S)(?:Arrays \. asList|(?:Immutable)?List \. of|(?:Collections \. )?(?:singleton|empty)List)(?= \()/g,
    'listOf',
  ],
  [/(?<!\S)(?:Option|Result) :: (?=(?:Some|None|Ok|Err)\b)/g, ''],
  [/(?<!\S)atomic \. Load\w+ \( ((?:[^()]|\([^()]*\))+) \)/g, '$1'],
  [/ \. Load \( \)/g, ''],
  [/(?<!\S)\?\./g, '.'],
  [/(?<= \. )_(?=[a-z])/g, ''],
  [/(?<=[\w)\]]) \[ "([A-Za-z_]\w*)" \]/g, ' . $1'],
  [/(?<!\S)\( ([\w$]+) \)(?= =>| \.)(?<![\w>] \( [\w$]+ \))/g, '$1'],
  [/(?<!\S)interface \{ \}/g, 'any'],
  [/(?<=[A-Z]\w*) \. class\b/g, ''],
  [/(?<!\S)(?:context \. (?:Background|TODO)|t \. Context) \( \)/g, 'Context ( )'],
  [/(?<!\S)find((?:All)?By[A-Z]\w+ \()/g, 'get$1'],
  [/(?<!\S)screen \. (?=\w+By[A-Z])/g, ''],
  [/\. mock \. calls (?=\[ \d)/g, '. args '],
  [/sinon \. match \. func\b/g, 'expect . any ( Function )'],
  [/^new \w+ \[ \] \{(.*)\}$/g, 'listOf ($1)'],
  [/\. read_(?:text|bytes) \( (?:encoding = \S+ )?\)$/g, '. read ( )'],
  [/ , strict = True(?= \))(?<=\bzip \(.{1,200})/g, ''],
  [/ ,(?= [)\]}])/g, ''],
];
const PATTERN = /(?<=^|[:(,[] )\/ (.{1,2000}?)(?<!\\) \/(?: ([a-z]+))?(?=$| [,)}\].])/g;
const STATUS = /\b(?:http \. Status|(?:HTTPStatus|HttpStatus|StatusCodes?) (?:\.|::) |status \. HTTP_\d+_)(\w+)/g;
const METHOD = /\bhttp \. Method(\w+)/g;
const STATUS_CODES: Record<string, number> = {
  ok: 200,
  created: 201,
  accepted: 202,
  nocontent: 204,
  movedpermanently: 301,
  found: 302,
  notmodified: 304,
  badrequest: 400,
  unauthorized: 401,
  forbidden: 403,
  notfound: 404,
  methodnotallowed: 405,
  conflict: 409,
  unprocessableentity: 422,
  toomanyrequests: 429,
  internalservererror: 500,
  serviceunavailable: 503,
};
const SPACE_IN_STRING = '\0';
const WILDCARD =
  /(?:\w+ \. )?\b(?:any(?:thing|[A-Z]\w*)?|stringContaining|stringMatching|isA) \( [^()]*\)|(?:\w+ \. )?\b(?:ANY|Anything|_)\b|\. \./;

/** One spelling for those that mean the same value. */
export function respelled(tokens: Tokens): Tokens {
  const text = tokens
    .map(plainToken)
    .join(' ')
    .replace(PATTERN, patternAsString)
    .replace(STATUS, statusCode)
    .replace(METHOD, (_, name: string) => `"${name.toUpperCase()}"`);
  const plain = SPELLINGS.reduce((current, [pattern, by]) => current.replace(pattern, by), text);
  return withoutParentheses((plain.match(/[^ ]+/g) ?? []).map((token) => token.replaceAll(SPACE_IN_STRING, ' ')));
}

/** Whether `value` is what `pattern` is, but for the pattern's wildcards such as `any()`. */
export function fits(value: Tokens, pattern: Tokens): boolean {
  const [text, wanted] = [value.join(' '), pattern.join(' ')];
  if (text === wanted) return true;
  const [fields, wantedFields] = [new Map(fieldsOf(value)), fieldsOf(pattern)];
  if (
    wantedFields.length > 0 &&
    fields.size === wantedFields.length &&
    value[0] === pattern[0] &&
    value.at(-1) === '}'
  ) {
    return wantedFields.every(([name, part]) => fits(fields.get(name) ?? [], part));
  }
  // Go's fields may be given by name or by position.
  const isNowNamed = fields.size > 0 && wantedFields.length === 0 && value[0] === pattern[0] && value[0] !== '{';
  if (isNowNamed) return isSame([...fields.values()].flat(), itemsOf(pattern)?.flat());
  const pieces = wanted.split(WILDCARD);
  if (pieces.length === 1 || text.split(WILDCARD).length >= pieces.length) return false;
  let from = 0;
  return text.startsWith(pieces[0] ?? '') && pieces.every((piece) => (from = text.indexOf(piece, from)) >= 0);
}

/** The fields of `{ a: 1 }`, `Pet{Age: 1}` or `Pet(age=1)`. None unless each part has a name. */
export function fieldsOf(value: Tokens): [string, Tokens][] {
  const fields = itemsOf(value)?.map((item) => {
    const name = item[0]?.replaceAll('"', '') ?? '';
    const isShorthand = item.length === 1 && isName(item[0] ?? '') && value[0] === '{';
    return isShorthand ? [name, item] : /^[:=]$/.test(item[1] ?? '') ? [name, item.slice(2)] : undefined;
  });
  return fields?.every(Boolean) ? (fields as [string, Tokens][]) : [];
}

/** What stands between the commas of a list, an object or a call. */
export function itemsOf(value: Tokens): Tokens[] | undefined {
  const typeLength = value[0] === '[' && value[1] === ']' && value.length > 2 ? 2 : 0;
  const opener = value.findIndex((token, index) => index >= typeLength && /^[[({]$/.test(token));
  const isWhole = opener >= 0 && withoutParentheses(['(', ...value.slice(opener + 1, -1), ')'])[0] !== '(';
  return isWhole || value[opener + 1] === '(' ? splitAt(value.slice(opener + 1, -1), ',') : undefined;
}

/** The items between the token at `opener` and the bracket that ends them, and how many tokens that is in all. */
export function listAt(tokens: Tokens, opener: number): { length: number; args: readonly Tokens[] } {
  const args = splitAt(tokens.slice(opener + 1, closerOf(tokens, opener)), ',');
  return { length: args.flat().length + Math.max(args.length, 1) + 1, args };
}

/** The characters of a string, or undefined for any other value. */
export function textOf(value: Tokens): string | undefined {
  return /^(?:[bf] )?"(.*)"$/s.exec(value.length <= 2 ? value.join(' ') : '')?.[1];
}

export function literalsIn(tokens: Tokens): Tokens {
  return tokens.filter(isLiteral);
}

/** Whether `part` stands in `tokens` as it is. */
export function mentions(tokens: Tokens, part: Tokens): boolean {
  return ` ${tokens.join(' ')} `.includes(` ${part.join(' ')} `);
}

export function isSame(one: Tokens = [], other: Tokens = []): boolean {
  return one.length === other.length && one.every((token, index) => token === other[index]);
}

/** A regular expression's flags become an alternative that it did not have without them. Unicode's widen nothing. */
function patternAsString(_: string, source: string, flags = ''): string {
  const widening = flags.replace(/[uv]/, '');
  return `"${source.replaceAll(' ', '')}${widening && `|${widening}`}"`;
}

function statusCode(whole: string, name: string): string {
  return String(STATUS_CODES[name.replaceAll('_', '').toLowerCase()] ?? whole);
}

function plainToken(token: string, index: number, tokens: Tokens): string {
  if (/^\d/.test(token)) {
    const digits = token.replace(/[iu](8|16|32|64|128|size)$/, '').replace(/^0(?=[0-7]+$)/, '0o');
    return digits.length < 16 ? String(numberOf([digits]) ?? digits) : digits;
  }
  if (!/[ \n\\]/.test(token)) return token;
  const cooked = tokens[index - 1] === 'r' ? token.replaceAll('\\', '\\\\') : token;
  const escaped = cooked.replaceAll('\n', '\\n').replace(/\\(x\w\w|u\w{4})/g, (escape) => escape.toLowerCase());
  return escaped.replaceAll(' ', SPACE_IN_STRING);
}
