// Limits on what may be sent and on who may act, as frameworks have them written.
import { anyOf } from '../../../common/patterns';
import { canonical } from '../../../syntax/tokens';
import { matching, type Mark } from '../rule';
import type { Line } from '../version';

/** Annotations and declarations, and calls that apply them. */
const CONSTRAINT = anyOf(
  /(@|^\[|(?<=\] ?)\[)(Valid|Validated|Not(Blank|Empty)|Size|Pattern|Email|Positive\w*|(Decimal)?(Min|Max))\b(\([^)]*\))?/g,
  /(@|^\[|(?<=\] ?)\[)(Is[A-Z]\w+|([A-Z]\w+)?Length|Matches|Range|RegularExpression|(field_|model_)?validator)\b(\([^)]*\))?/,
  /(?<!(def|func|fn|function|new|\)) )\b([vV]alidate\w*|is_valid|full_clean|[vV]erify\w*)(?=\()/,
  /(?<!(def|func|fn|function|\)) )\b(safeParse|\w*[sS]chema\.parse|construct_?[eE]vent)(?=\()/,
  /(?<!(def|func|fn|function) )\b(escape\w*|[a-z]+Escape\w*|\w*EscapeString)(?=\()/,
  /(?<!(def|func|fn|function) )\b(htmlspecialchars|encodeURIComponent|filter_var)(?=\()/,
  /^#\[validate\(.*|^validates .*|\.permit\(.*|\bvalidators=\[.*\]|\bfileSize: [^,}]+/,
);
/** A line of a schema, and each of the limits in it, so that to add one takes none away. */
const SCHEMAS: readonly (readonly [RegExp, RegExp])[] = [
  [
    /\b(z|Joi|yup)\.|\b(body|param|query)\(["']/,
    /\.(min|max|length|email|regex|pattern|url|uuid|int(eger|\d+)?|positive|non\w+|strict|is[A-Z]\w+)\([^(),]*/g,
  ],
  [/\b(Field|Query|Path|con[a-z]+)\(/, /\b(max_length|min_length|pattern|regex|[gl][te])=[^,)]+/g],
  [/\b(binding|validate):"/, /(?<=\b(binding|validate):"([^"]*,)?)[^",]+/g],
];

/** A query that is limited to the rows of whoever asks. */
const OWN_ROWS = anyOf(
  /[(,{] *[\w."']+ *(==?|:) *(self\.)?((req(uest)?|ctx|g|session|locals)\.(user|tenant|auth))/i,
  /[(,{] *[\w."']+ *(==?|:) *(self\.)?(current_?(user|tenant)|claims\.)/i,
  /\b(owner|user|author|tenant|org\w*|account|created_?by)(_?id)?["']? *(==?|:|,) *(self\.)?((req(uest)?|ctx|g|session)\.(user|tenant|auth|session)|current_?(user|tenant)|claims\.|(user|tenant)\.id)/,
  /\b(AND|WHERE) (\w+\.)?(owner|user|tenant|org|account)_id *=/,
  /\bcurrent_(user|account)\.\w+\.(find|where)\b|\bfind\w+And(Owner|User|Tenant)/,
);
const REFUSAL =
  /\b(return|throw|raise|abort|status|sendStatus|Abort\w*|Error|WriteHeader)\b(?! *[!=]=).*(\b40[13]\b|Forbidden|:forbidden)/;
/** A decision by someone's role or rights, by their password, or by how often they failed. */
const ACCESS_DECISION = anyOf(
  /\broles?\b.*\b(admin|owner|editor|member|guest|viewer|staff|manager|moderator)\b/i,
  /\buser\.(can|may)_?[a-z]+\b|\bpassword\b(\)|\.length|\.len\(\))? *[<>]=? (\d|min)/,
  /\b(user|account)\.(fail\w+|\w*attempts) *>/,
);

export function inputLimits(lines: readonly Line[]): (Mark & Line)[] {
  return lines.flatMap((line) => {
    const patterns = [CONSTRAINT, ...SCHEMAS.flatMap(([schema, limit]) => (schema.test(line.text) ? limit : []))];
    const limits = patterns.flatMap((pattern) => line.text.match(pattern) ?? []);
    return limits.map((limit) => ({ ...line, key: canonical(limit.toLowerCase()) }));
  });
}

export function accessLimits(lines: readonly Line[]): (Mark & Line)[] {
  const decisions = lines.filter(
    ({ text }) => /\b(if|elif|unless|return)\b|=>/.test(text) && ACCESS_DECISION.test(text),
  );
  return [
    ...matching(lines, OWN_ROWS).map((mark) => ({ ...mark, key: 'own rows' })),
    ...matching(lines, REFUSAL).map((mark) => ({ ...mark, key: 'refusal' })),
    ...decisions.map((line) => ({ ...line, key: canonical(line.text) })),
  ];
}
