// What a change to security code consists of: the calls, settings and constants that it alters.
import { anyOf } from '../../../common/patterns';
import { BRANCHES, CALLS, FUNCTIONS } from '../../../syntax/languages';
import type { SyntaxNode } from '../../../syntax/node';
import { calleeOf } from '../../../syntax/statements';
import { canonical, linksOf, tokenize, wordsOf } from '../../../syntax/tokens';
import { changedLines } from '../differences';
import { matching, type Mark } from '../rule';
import { isTestCode } from '../testing/cases';
import type { Line, Version } from '../version';
import { switches } from './dangers';
import { guardAt } from './guards';
import { GUARDING, LIFTING, SECURITY_VALUE, SENSITIVE, SENSITIVE_NAME, VALIDATING_NAME } from './security-words';

interface WordedLine extends Line {
  /** The text with the insides of its strings blanked. */
  readonly bare: string;
  readonly words: string;
}

const IMPORT = /^(import|from|use|using|package|export .* from|(const|let|var) .*= require\()\b|^(\w+ )?"[\w./-]+"$/;
const DECLARES = /\b(def|func|fn|fun|function|class|type|struct|interface)( \([^)]*\))? $/;
const DECIDES = /^(\} *)?(else )?(if|elif|unless|while|return|assert)\b/;
const EXPIRY = /\b(expir(es|ed|y)|revoked)\b/;
/** Each has an unsafe twin with the same functions. */
const SAFE_PACKAGE = /"(html\/template|crypto\/rand)"|\b(import|from) defusedxml/;
/** Defences that stand in strings, templates or a server's settings. */
const SAFE_TEXT = anyOf(
  /\b(Content-Security-Policy|Strict-Transport-Security|X-Frame-Options|X-Content-Type-Options)\b.*|\b(default|script)-src .*/i,
  /\b(Csrf\w*|Security|Authentication|XFrameOptions)Middleware\b|\b\w+Password\w*Validator\b|\bIs(Authenticated|AdminUser)\b/,
  /^(auth_basic|auth_request|limit_req|ssl_protocols|ssl_ciphers|deny|Require (all|valid|user|ip))\b.*|\bcsrf_token\b|^@csrf|\bROW LEVEL SECURITY\b/,
  /\b(algorithms|audience|issuer|expiresIn|clockTolerance|leeway) *[:=].*|FEATURE_SECURE_PROCESSING|\bMinVersion: .*|; *(HttpOnly|Secure)\b/,
  /\b0o?[467]00\b|\bfilter=["']data["']|\bnoopener\b/,
);
/** Declared limits on input, and calls that apply them. */
const CONSTRAINT = anyOf(
  /[@[](Valid|Validated|Not(Blank|Empty)|Size|Pattern|Email|Positive\w*|(Decimal)?(Min|Max)|Is[A-Z]\w+|\w*Length|Matches|Range|RegularExpression)\b(\([^)]*\))?/,
  /(?<!(def|func|fn|function|\)) )\b([vV]alidate\w*|is_valid|full_clean|[vV]erify\w*|safeParse|\w*[sS]chema\.parse|constructEvent|construct_event)(?=\()/,
  /(?<!(def|func|fn|function) )\b(escape\w*|[a-z]+Escape\w*|\w*EscapeString|htmlspecialchars|encodeURIComponent|filter_var)(?=\()/,
  /\b(binding|validate):"[^"]+"|^#\[validate\(.*|^validates .*|\.permit\(.*|\bvalidators=\[.*\]|^@(field_|model_)?validator\(.*/,
  /\b(z|Joi|yup)\.\w+\(\)\.(min|max|email|regex|url|uuid|int|pos)[^,]*|\b(Field|Query|constr|conint)\(.*\b(max_length|min_length|pattern|[gl][te])=.*/,
);
const REFUSAL =
  /\b(return|throw|raise|abort|status|sendStatus|Abort\w*|Error|WriteHeader)\b.*(\b40[13]\b|Forbidden|:forbidden)/;
/** A query that is limited to the rows of whoever asks. */
const OWN_ROWS = anyOf(
  /\b(owner|user|author|tenant|org(ani[sz]ation)?|account|created_?by)(_?id)?["']? *(==?|:|,) *(self\.)?((req(uest)?|ctx|g|session)\.(user|tenant|auth|session)|current_?(user|tenant)|claims\.|(user|tenant)\.id)/i,
  /\b(AND|WHERE) (\w+\.)?(owner|user|tenant|org|account)_id *=|\bcurrent_(user|account)\.\w+\.(find|where)\b|\bfind\w+And(Owner|User|Tenant)/,
);

/** The changed lines of the product's code, without its imports. */
export function productLines(version: Version): Line[] {
  return changedLines(version, 'code').filter(({ line, text }) => !IMPORT.test(text) && !isTestCode(version, line));
}

export function liftings(version: Version): (Mark & Line)[] {
  const lifts = ({ words, bare }: WordedLine): boolean => LIFTING.test(words) && !/[:=] *false\b/i.test(bare);
  return version.view(wordedLines).flatMap((line) => (lifts(line) ? { ...line, key: canonical(line.text) } : []));
}

export function sensitiveCode(version: Version): (Mark & Line)[] {
  return uses(version, SENSITIVE).filter(({ text }) => /[(=]/.test(text));
}

/** What protects in any file, be it code, a template or settings. */
export function safeSettings(version: Version): (Mark & Line)[] {
  const lines = version.view(productLines);
  return [...switches(lines, 'shut'), ...matching(lines, SAFE_TEXT).map(canonicallyKeyed)];
}

export function protections(version: Version): (Mark & Line)[] {
  const lines = version.view(productLines);
  return [
    ...[SENSITIVE, GUARDING].flatMap((words) => uses(version, words)),
    ...(/session|token/i.test(version.text) ? uses(version, EXPIRY).filter(({ text }) => DECIDES.test(text)) : []),
    ...longCalls(version),
    ...constants(version),
    ...matching(changedLines(version, 'code'), SAFE_PACKAGE),
    ...matching(lines, CONSTRAINT).map((mark) => ({ ...mark, key: canonical(mark.key.toLowerCase()) })),
    ...matching(lines, OWN_ROWS).map((mark) => ({ ...mark, key: 'own rows' })),
    ...matching(lines, REFUSAL).map((mark) => ({ ...mark, key: 'refusal' })),
  ];
}

function wordedLines(version: Version): WordedLine[] {
  const [code, bareCode] = [version.code.split('\n'), version.bareCode.split('\n')];
  return version.view(productLines).map(({ line, text }) => {
    const indent = code[line - 1]?.indexOf(text) ?? 0;
    const bare = bareCode[line - 1]?.slice(indent, indent + text.length) ?? '';
    return { line, text, bare, words: wordsOf(bare) };
  });
}

/** A mark for each name whose words fit. Its key is the condition, call or assignment that it stands in. */
function uses(version: Version, words: RegExp): (Mark & Line)[] {
  return version.view(wordedLines).flatMap(({ line, text, bare }) =>
    [...bare.matchAll(/[\w$.:]+/g)].flatMap(({ 0: name, index }) => {
      const isValue =
        words === GUARDING &&
        SECURITY_VALUE.test(wordsOf(name)) &&
        /^:? *=? *[\d["'({]/.test(text.slice(index + name.length));
      if (!(isValue || words.test(wordsOf(name))) || DECLARES.test(bare.slice(0, index))) return [];
      const use = DECIDES.test(text)
        ? text
        : name + givenTo(text.slice(index + name.length), name.endsWith(':') && version.language !== 'python');
      return { key: canonical(use).replace(/ [{(]$/, ''), line, text };
    }),
  );
}

/** The arguments or the value at the start of what follows a name. */
function givenTo(rest: string, isLabel: boolean): string {
  if (rest.startsWith('('))
    return `(${
      linksOf(tokenize(`call${rest}`))[0]
        ?.args?.map(canonical)
        .join() ?? ''
    })`;
  return isLabel || /^ *=(?![=>])/.test(rest) ? (/^[ =]*(\[.*\]|[^,;)]*)/.exec(rest)?.[0] ?? '') : '';
}

/** Calls to security code whose arguments, on lines of their own, were edited. */
function longCalls(version: Version): (Mark & Line)[] {
  return edited(version, version.nodes(new Set([...CALLS, 'new_expression', 'object_creation_expression'])))
    .filter((call) => call.endLine > call.line && call.findAll(FUNCTIONS).length === 0)
    .filter((call) => [SENSITIVE, GUARDING].some((words) => words.test(wordsOf(calleeOf(call)))))
    .map((call) => markOf(version, call));
}

/** Constants that security code goes by: a pattern, a list of what is allowed, a size. */
function constants(version: Version): (Mark & Line)[] {
  const values = version.declarations.filter(
    ({ kind, name, owner, node }) =>
      kind === 'value' &&
      (!owner || /^[A-Z_\d]+$/.test(name)) &&
      edited(version, [node]).length > 0 &&
      !/require\(|= *["'][\w ,.!]*["'];?$/.test(node.text),
  );
  if (values.length === 0) return [];
  const used = namesInSecurityCode(version);
  return values
    .filter(({ name }) => used.has(name) || SECURITY_VALUE.test(wordsOf(name)))
    .map(({ node }) => markOf(version, node));
}

function namesInSecurityCode(version: Version): Set<string> {
  const functions = version.declarations.filter(
    ({ kind, name }) =>
      kind === 'function' && [SENSITIVE_NAME, VALIDATING_NAME].some((words) => words.test(wordsOf(name))),
  );
  const calls = version.nodes(CALLS).filter((call) => SENSITIVE.test(wordsOf(calleeOf(call).slice(0, 100))));
  const nodes = [...functions.map(({ node }) => node), ...calls];
  const checks = version
    .nodes(BRANCHES)
    .flatMap((branch) => guardAt(version, branch) ?? [])
    .filter(
      ({ purpose, text }) =>
        purpose === 'security' || (purpose === 'validation' && /match|\.test\(|max|limit/i.test(text)),
    );
  return new Set([...nodes.flatMap((node) => version.tokensOf(node)), ...checks.flatMap(({ text }) => tokenize(text))]);
}

function edited(version: Version, nodes: readonly SyntaxNode[]): SyntaxNode[] {
  const lines = version.view(productLines);
  return nodes.filter((node) => lines.some(({ line }) => node.line <= line && line <= node.endLine));
}

function markOf(version: Version, node: SyntaxNode): Mark & Line {
  return { key: canonical(version.codeOf(node)), line: node.line, text: node.text };
}

function canonicallyKeyed(mark: Mark & Line): Mark & Line {
  return { ...mark, key: canonical(mark.key).replace(/ ,$/, '') };
}
