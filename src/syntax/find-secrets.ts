import { anyOf } from '../common/patterns';

export interface Secret {
  /** What it is, in a word or two: `GitHub token`. */
  readonly kind: string;
  readonly start: number;
  readonly end: number;
  /** False where only the name beside it suggests a secret, as in `password = "…"`. */
  readonly certain: boolean;
}

/** Formats that their issuers made recognisable. */
const TOKENS: Record<string, RegExp> = {
  'private key':
    /-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----(?:\s|\\n|["'+,])*(?:(?!-----END)[\w+/=:,\s\\-]){40,20000}(?:-----END [A-Z ]{1,40}-----)?/dg,
  'Anthropic key': /\bsk-ant-[\w-]{20,}/dg,
  'API key': /\bsk-(?:(?:proj|svcacct|admin|or-v1)-[\w-]{20,}|[A-Za-z\d]{32,})/dg,
  'GitHub token': /\b(?:gh[pousr]_[A-Za-z\d]{30,}|github_pat_\w{40,})/dg,
  'GitLab token': /\bglpat-[\w-]{20,}/dg,
  'AWS key': /\b(?:AKIA|ASIA)[A-Z\d]{16}\b/dg,
  'Google key': /\b(?:AIza[\w-]{35}|GOCSPX-[\w-]{28})/dg,
  'Alibaba Cloud key': /\bLTAI[A-Za-z\d]{12,20}\b/dg,
  'Tencent Cloud key': /\bAKID[A-Za-z\d]{32}\b/dg,
  'Slack token': /\bxox[abeprs]-[\w-]{20,}|\bhooks\.slack\.com\/services\/T\w+\/B\w+\/\w{20,}/dg,
  'Stripe key': /\b(?:[sr]k_live|whsec)_[A-Za-z\d]{16,}/dg,
  'SendGrid key': /\bSG\.[\w-]{22}\.[\w-]{43}/dg,
  'npm token': /\bnpm_[A-Za-z\d]{36}/dg,
  'PyPI token': /\bpypi-AgE[\w-]{50,}/dg,
  'Hugging Face token': /\bhf_[A-Za-z\d]{34,}/dg,
  'DigitalOcean token': /\bdo[opr]_v1_[a-f\d]{64}/dg,
  'Shopify token': /\bshp(?:at|ss|ca|pa)_[a-f\d]{32}/dg,
  'Docker token': /\bdckr_pat_[\w-]{27,}/dg,
  'Vault token': /\bhvs\.[\w-]{24,}/dg,
  'Groq key': /\bgsk_[A-Za-z\d]{48,}/dg,
  'Telegram token': /\b\d{8,10}:AA[\w-]{33}\b/dg,
  'chat webhook':
    /\b(?:discord\.com\/api\/webhooks\/\d+\/|dingtalk\.com\/robot\/send\?access_token=|feishu\.cn\/open-apis\/bot\/v2\/hook\/)(?<value>[\w-]{32,})/dg,
  'Azure key': /\bAccountKey=(?<value>[\w+/]{80,}=*)/dg,
};

const SECRET_NAME =
  '(?:passw(?:or)?d|(?<![a-z])pass|pwd|passphrase|secret|(?<!publickey)token|(?:api|app|access|secret|private|master|signing|encryption)[_-]?key)(?:_(?:prod|production|live|staging|base))?';

/** Where a line starts: in a file, in a diff, after a line number, or quoted in a sentence. */
const LINE_START = '(?:^[+-]?|`|\\d ?[:|])[ \\t]*';
/** A formatter puts a long value on a line of its own. */
const WRAP = '(?:\\(?\\r?\\n[+-]?[ \\t]*)?';
/** Up to a space, a quote or a bracket, without the punctuation that ends a sentence. A call is no value. */
const BARE_VALUE = '(?<value>[!#-&*-;=?-Z^_a-z~]{7,199}[!#-%*+/-9=@-Z^_a-z~])(?![\\w([])';
const SCHEME = '\\b[a-z][a-z\\d+]{1,20}://';
const HOST = `[^\\s/@'",?;]{0,200}`;
/** A password may hold an `@` too, so the host is what follows the last one. */
const REAL_HOST = `(?!${HOST}@|localhost|127\\.|example\\.)`;

/** Places where a secret is likely, if the value may be a password. */
const SUSPECTS: Record<string, RegExp> = {
  'password in a URL': new RegExp(
    `${SCHEME}[^\\s:/'"]{0,100}:(?<value>[^\\s/@'",]{1,200}(?:@${HOST}){0,5})@${REAL_HOST}`,
    'dg',
  ),
  'bearer token': /\bBearer (?<value>[\w.~+/-]{20,}=*)/dg,
  'web token': /\beyJ[\w-]{10,2000}\.eyJ[\w-]{10,}\.[\w-]{20,}/dg,
  password: new RegExp(
    `${SECRET_NAME}["']?\\]?(?:: ?&?\\w{1,10})? *(?::=|=>|[:=]) *${WRAP}(?<quote>["'\`])(?<value>(?:(?!\\k<quote>)\\S){8,200})\\k<quote>`,
    'dgi',
  ),
  'password as a default': new RegExp(
    `${SECRET_NAME}(?:["']\\]?\\)?)? *(?:\\|\\||\\?\\?|or|(?<=(?:env|get|fetch|Property)\\(["'][\\w.]{1,60}["']),(?: default=)?|(?<=set\\w{1,20})\\() *["'](?<value>[^\\s"']{8,200})["']`,
    'dgi',
  ),
  'password in a connection string': /[;?&] ?(?:password|pwd)=(?<value>[^\s;&"'`]{8,200})/dgi,
  'password in a setting': new RegExp(
    `${LINE_START}(?:export |- )?[\\w.-]{0,60}${SECRET_NAME}(?:=|: )(?<value>[^\\s"'\`()[\\].,;]{8,200})(?=[ \\t]*\\r?$|[ \\t]+#|\`)`,
    'dgim',
  ),
  'password in a variable': new RegExp(`(?:${SECRET_NAME.toUpperCase()}|--password|--token)=${BARE_VALUE}`, 'dg'),
};

/** Formats put all sorts of things between a name and its value. So does code, so only a generated value counts. */
const LOOSE_SUSPECTS: Record<string, RegExp> = {
  // Base64 has slashes, but so has the path after a port.
  'password in a URL': new RegExp(
    `${SCHEME}[^\\s:/@'"]{0,100}:(?!(?:\\d+|port)/)(?<value>[\\w+/=]{12,200})@${REAL_HOST}`,
    'dgi',
  ),
  password: new RegExp(
    `(?:${SECRET_NAME}(?:[\\s"'\`=>|\\],:：]|(?<=[:>|\\n])[+-]|value|\\bis\\b|是|为){1,60}| (?:-u|--user) ["']?\\w{1,40}:|\\bmysql\\w{0,5} .{0,100}?-p)(?![=>:])${BARE_VALUE}`,
    'dgi',
  ),
};

/** A quick first look, which spares most texts the compiling of those patterns. */
const MAY_BE_SUSPECT =
  /passw|passphrase|_pass|\bpass["']? *[:=]|pwd|secret|token|[a-z][_-]?key\b|:\S{6,200}@|Bearer |eyJ|mysql| -u | --user /i;

const STAND_IN =
  /example|sample|dummy|fake|placeholder|change[-_]?(me|this|it)|your[-_]|redacted|x{6}|\*{3}|\.{3}|<[a-z_-]+>|^<.*>$/i;
const NO_SECRET = anyOf(
  // Keys that are made to be published, and addresses of wallets
  /^(pk_live|phc)_|^0x[\da-fA-F]{40}$/,
  // References and templates
  /test|passw|secret|token|\$(\{|\(\w+\)|[A-Z][A-Z_]{2})|\{.*\}|%[s(]|^[$/~.]|^\w+:\/\//,
  // Names
  /^[a-z]+\d{0,3}([-_.:/]([a-z]+\d{0,3}|\d{1,4}))+$|^[A-Z\d]+(_[A-Z\d]+)+$/,
  /^[a-z]{2,}([A-Z][a-z]{2,}\d{0,3}){3,}$|^[A-Za-z_]+(\.[A-Za-z_]+(\d+[A-Za-z_]*)?)+$/,
  // Dates, versions and algorithms
  /^\d{4}-\d\d-\d\d|^v?\d+\.\d+\.\d|^(PBKDF2|Hmac|SHA-?\d)/,
);

/** In document order, with no overlaps. */
export function findSecrets(text: string): Secret[] {
  const isUnusual = (value: string): boolean => !STAND_IN.test(value) && new Set(value).size > 8;
  const certain = hasLongCode(text) ? matches(text, TOKENS, true, isUnusual) : [];
  const suspected = MAY_BE_SUSPECT.test(text)
    ? [...matches(text, SUSPECTS, false, mayBePassword), ...matches(text, LOOSE_SUSPECTS, false, looksGenerated)]
    : [];
  const found: Secret[] = [];
  for (const secret of [...certain, ...suspected].sort((a, b) => a.start - b.start)) {
    if (secret.start >= (found.at(-1)?.end ?? 0)) found.push(secret);
  }
  return found;
}

function matches(
  text: string,
  patterns: Record<string, RegExp>,
  certain: boolean,
  accepts: (value: string) => boolean,
): Secret[] {
  return Object.entries(patterns).flatMap(([kind, pattern]) =>
    [...text.matchAll(pattern)].flatMap(({ indices }) => {
      const [start = 0, end = 0] = indices?.groups?.value ?? indices?.[0] ?? [];
      return accepts(text.slice(start, end)) ? [{ kind, start, end, certain }] : [];
    }),
  );
}

/** Every token has a long run of characters that is no ordinary name. */
function hasLongCode(text: string): boolean {
  return (text.match(/[\w+/-]{16,}/g) ?? []).some((run) => /\d|[A-Z]{3}|[A-Za-z]{30}|^[a-z]{2,5}[-_].{20}/.test(run));
}

function mayBePassword(value: string): boolean {
  const isMixed = /\d/.test(value) && /[a-z]/i.test(value) && /^[!-~]+$/.test(value);
  return isMixed && new Set(value).size > 6 && !STAND_IN.test(value) && !NO_SECRET.test(value);
}

/** No name that a person thinks up goes from letters to digits this often. */
function looksGenerated(value: string): boolean {
  return value.length >= 12 && (value.match(/[a-z]\d/gi) ?? []).length >= 3 && mayBePassword(value);
}
