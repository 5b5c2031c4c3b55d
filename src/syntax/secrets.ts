import { mapTexts } from '../common/map-texts';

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
  'private key': /-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----(?:\s|\\n|["'+,])*[\w+/=:,\s\\-]{40,}/dg,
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
  '(?:passw(?:or)?d|pwd|passphrase|secret|token|(?:api|access|secret|private|signing|encryption)[_-]?key)';

/** Where a line starts: in a file, in a diff, after a line number, or quoted in a sentence. */
const LINE_START = '(?:^[+-]?|`|\\d ?[:|])[ \\t]*';
/** A formatter puts a long value on a line of its own. */
const WRAP = '(?:\\(?\\r?\\n[+-]?[ \\t]*)?';

/** Places where a secret is likely, if the value looks like one. */
const SUSPECTS: Record<string, RegExp> = {
  'password in a URL':
    /\b[a-z][a-z\d+]{1,20}:\/\/[^\s:/@'"]{0,100}:(?<value>[^\s/@'",]{6,200})@(?!localhost|127\.|example\.)/dg,
  'bearer token': /\bBearer (?<value>[\w.~+/-]{20,}=*)/dg,
  'web token': /\beyJ[\w-]{10,2000}\.eyJ[\w-]{10,}\.[\w-]{20,}/dg,
  password: new RegExp(
    `${SECRET_NAME}["']?(?:: ?&?\\w{1,10})? *(?::=|=>|[:=]) *${WRAP}["'\`](?<value>[^\\s"'\`]{8,200})["'\`]`,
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
};

/** A quick first look, which spares most texts the compiling of those patterns. */
const MAY_BE_SUSPECT = /passw|passphrase|pwd|secret|token|[a-z][_-]?key\b|:\S{6,200}@|Bearer |eyJ/i;

const STAND_IN =
  /example|sample|dummy|fake|placeholder|change[-_]?(me|this|it)|your[-_]|redacted|x{6}|\*{3}|\.{3}|<.*>/i;
/** Keys that start with `pk_live_` or `phc_` are made to be published. */
const NO_SECRET =
  /^(pk_live|phc)_|test|passw|secret|token|\$(\{|\(\w+\)|[A-Z][A-Z_]{2})|\{.*\}|%[s(]|^[$/~.]|^\w+:\/\/|^[a-z]+([-_.:/][a-z]+\d{0,3})+$|^[A-Z\d]+(_[A-Z\d]+)+$/;

/** Each takes a pass over the whole text. */
const MAX_VALUES = 200;

/** In document order, with no overlaps. */
export function findSecrets(text: string): Secret[] {
  const isUnusual = (value: string): boolean => !STAND_IN.test(value) && new Set(value).size > 8;
  const certain = hasLongCode(text) ? matches(text, TOKENS, true, isUnusual) : [];
  const suspected = MAY_BE_SUSPECT.test(text) ? matches(text, SUSPECTS, false, looksRandom) : [];
  const found: Secret[] = [];
  for (const secret of [...certain, ...suspected].sort((a, b) => a.start - b.start)) {
    if (secret.start >= (found.at(-1)?.end ?? 0)) found.push(secret);
  }
  return found;
}

/** The text with each secret replaced by `[secret]`, also where it is repeated. Its lines keep their numbers. */
export function maskSecrets(text: string): string {
  const found = new Set<string>();
  return withoutValues(maskedWhereFound(text, found), [...found]);
}

/** The same for plain JSON, in which one text may repeat the secret of another, or one that is `known`. */
export function maskSecretsIn<Json>(value: Json, known: readonly string[] = []): Json {
  const found = new Set(known);
  const masked = mapTexts(value, (text) => maskedWhereFound(text, found));
  const values = [...found];
  return values.length === 0 ? masked : mapTexts(masked, (text) => withoutValues(text, values));
}

export function secretValuesIn(text: string): string[] {
  return findSecrets(text).map(({ start, end }) => text.slice(start, end));
}

/** For secrets that are known, and that nothing around them may give away. */
export function withoutValues(text: string, values: readonly string[]): string {
  return values.slice(0, MAX_VALUES).reduce((rest, value) => rest.replaceAll(value, maskOf(value)), text);
}

/** Adds what it masks to `found`. */
function maskedWhereFound(text: string, found: Set<string>): string {
  const secrets = findSecrets(text);
  const masked = secrets.map(({ start, end }, index) => {
    found.add(text.slice(start, end));
    return text.slice(secrets[index - 1]?.end ?? 0, start) + maskOf(text.slice(start, end));
  });
  return masked.join('') + text.slice(secrets.at(-1)?.end ?? 0);
}

function maskOf(secret: string): string {
  return `[secret]${secret.replace(/[^\n]/g, '')}`;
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

function looksRandom(value: string): boolean {
  const isMixed = /\d/.test(value) && /[a-z]/i.test(value) && /^[!-~]+$/.test(value);
  return isMixed && new Set(value).size > 6 && !STAND_IN.test(value) && !NO_SECRET.test(value);
}
