// Code and settings that are a risk wherever they are added.
import { anyOf } from '../../../common/patterns';
import { phrase, type Phrase } from '../../../i18n/phrase';
import { wordsOf } from '../../../syntax/tokens';
import { matching, type Complaint, type Mark } from '../rule';
import type { Line, Version } from '../version';
import { PERMISSIVE_SWITCH, PROTECTIVE_SWITCH } from './security-words';

export const SWITCHES_OFF = phrase('reads as if it switches a protection off', '从字面看关闭了一项防护');
/** It still waits for a person: a check that always ran may now depend on it. */
const STARTS_OFF = phrase(
  'is named like a security option, is new, and is off here',
  '从名称看是新增的安全选项，在这里是关闭的',
);

const UNCHECKED_PEER = anyOf(
  /\b(CERT_NONE|CERT_OPTIONAL|VERIFY_NONE|SslVerifyMode::NONE|_create_unverified_context|NODE_TLS_REJECT_UNAUTHORIZED)\b/,
  /\b(Noop|AllowAll)HostnameVerifier|ALLOW_ALL_HOSTNAME|Trust(All|SelfSigned)Strategy|X509TrustManager|InsecureTrustManager/,
  /InsecureIgnoreHostKey|AutoAddPolicy|StrictHostKeyChecking\W+no/,
  /\bset(Default)?HostnameVerifier\(|\.dangerous\(\)|DangerousAccept|URLCredential\(trust:/,
  /\b(WithInsecure|insecure\.NewCredentials|insecure_channel|createInsecure|usePlaintext)\(|checkServerIdentity\W+\(.*=>/,
  /\bsslmode=(disable|allow)\b(?!.*localhost)|\bcurl\b.* (-\w*k\w*|--insecure)\b|--no-check-certificate|--no-sandbox/,
  /ParseUnverified|get_unverified_claims|insecure_disable_\w+|UnsafeAllowNone|\balg(orithms?)?\W+(\w+\W+)?none["']/,
  /^DEBUG = True|\.run\(.*debug=True|\bAllowAny\b|\bPublic\(\)$|^USER root/,
);
const OPEN_TO_ALL = anyOf(
  /(Allow-Origin|ALLOWED_HOSTS|[oO]rigins?|OriginPatterns)["'\]]*(?! *[!=]==?)[,:( =>]+(\[\]string\{|\[|List\.of\()?["']?\*["';](?! *\|(?!\|))/,
  /\borigin: *true\b|CorsLayer::(very_)?permissive|Cors::permissive/,
  /AllowAnyOrigin|postMessage\(.*["']\*["']|[sS]ame_?[sS]ite\W+[nN]one/,
  /\b(chmod|Chmod|from_mode|mode|WriteFile|OpenFile)\b.*\b0?o?(777|666)\b|\b0\.0\.0\.0\/0\b|["']public-read|\ballUsers\b/,
  /\b([aA]ctions?|[pP]rincipals?|verbs)["']? *[:=] *\[?["'](\w+:)?\*["']/,
  /^(\S+exposure\.)?include ?[:=] ?["']?\*["']?$/,
  /unsafe-(inline|eval)|^fields = ["']__all__|\.permit!|\$guarded = \[\]/,
);
const RUNS_DATA = anyOf(
  /(?<![\w.]|def |fn |func |function )(eval|exec(?=\(\w+\)$)|unserialize)\((?!.*\{$)/,
  /\bnew Function\(|\bvm\.runIn\w+\(|\.(instance|class)_eval\(/,
  /\b(c?[pP]ickle|[mM]arshal|dill)\.loads?\(|\b(yaml|YAML)\.(unsafe_load\(|load\((?!.*Safe)(?=.*Loader))/,
  /\bnew (ObjectInputStream|BinaryFormatter|XMLDecoder)\b|(enable|activate)DefaultTyping/,
  /TypeNameHandling\.(All|Auto)|render_template_string\(f/,
);
const SHELL_COMMAND = anyOf(
  /\bos\.(system|popen)\(|["'](\/bin\/)?(ba)?sh["']\)?(, *|\.args?\(\[?)["']-c["']|\b(shell_exec|passthru)\(/,
  /(?<![\w.])(\w*[pP]rocess\.|cp\.|Runtime\.getRuntime\(\)\.)?(exec(Sync|Async)?|system)\((`.*\$\{|".*#\{|["'][^"']*["'] *[+.])/,
);
const RAW_HTML = anyOf(
  /\b(dangerouslySetInnerHTML|mark_safe|bypassSecurityTrust\w+)\b/,
  /\b(unsafeHTML|insertAdjacentHTML|v-html|th:utext|set:html)\b/,
  /\.html_safe\b/,
  /\.(inn|out)erHTML *\+?= *(?!["'] *["']|["'][^"']*["'];?$)\S|\btemplate\.(HTML|JS)\(|\bHtml\.Raw\(|\bMarkup\((f["']|\w+\))/,
  /\| ?(safe|raw) *\}\}|\{@html |\{!! |<%(- (?!include|body)|= raw\b|==)/,
  /\{% autoescape (off|false)|(^|>) *\{\{\{ *[\w.]+ *\}\}\}/,
);
const WEAK_CRYPTO = anyOf(
  /(token|secret|password|nonce|salt|otp|session_?id|api_?key)\b.*= [^[]*(\w*(chars|alphabet)\[.*)?\b(Math\.random|random\.(random|choices?|randint|getrandbits)|rand\.Intn?|new Random|mt_rand)\(/i,
  /\b(md5|sha-?1)\b.*\bpassw|\bpassw.*\b(md5|sha-?1)\b|\bMODE_ECB\b|modes\.ECB|aes[/-](\d+-)?ecb|NoOpPasswordEncoder/,
  /\bVersionTLS1[01]\b|\bTLSv1([._][01])?\b(?![._]\d)|\bSSLv[23]\b/,
);
const DEFAULT_SECRET =
  /\b\w*(SECRET|PASSWORD|SIGNING_KEY)\w*["']? *(,|\|\||\?\?|\) or) *["'][^"']+["'](?<=(environ|[eE]nv)\b.*)/;
const LOGGED_SECRET =
  /\b(console|log\w*)\.\w+\(.*([,+{(] *|\$\{)([\w.]+\.)?(password|api_?[kK]ey|secret|access_?[tT]oken)\b *[,)}]/;

const DANGERS: readonly (readonly [RegExp, Phrase])[] = [
  [UNCHECKED_PEER, SWITCHES_OFF],
  [OPEN_TO_ALL, phrase('looks like access without a limit', '看起来不加限制地开放了访问')],
  [RUNS_DATA, phrase('may run data as code', '可能把数据当作代码运行')],
  [SHELL_COMMAND, phrase('looks like a command for a shell', '看起来把命令交给了 shell')],
  [RAW_HTML, phrase('names a way to write HTML unescaped', '涉及不经转义输出 HTML 的写法')],
  [
    WEAK_CRYPTO,
    phrase('names an algorithm or protocol that is too weak for secrets', '涉及强度不足以保护机密的算法或协议'),
  ],
  [DEFAULT_SECRET, phrase('gives a default to a variable that is named as a secret', '给名为密钥的变量设置了默认值')],
  [LOGGED_SECRET, phrase('logs a value that is named as a secret', '把名为密钥的值写入了日志')],
];

/** A name and a yes or no: an assignment, an option, a setter's argument or a line of settings. */
const SWITCH =
  /(?<![\w.-]| \? )([\w.-]+)["'\]>]*(?: *[:=(,>][=>]?(?<![=]=) *|(?<=^\w+) +)["']?(?:(true|on|yes|1)|false|off|no|0L?)\b(?![.\w-]| \w)/gi;

const SQL = anyOf(
  /\b(SELECT\b.*\bFROM|INSERT INTO|UPDATE \S+ SET|DELETE FROM|WHERE|ORDER BY|select\b.*\bfrom\b.*\bwhere)\b/i,
  /["' ]AND \w|\.(where|whereRaw|raw|extra)\(["'`f]/i,
);
const VALUE_PLACE = String.raw`([=<>]|\b(LIKE|like|BY|IN|VALUES)\b) *\(?['"%]*`;
const SPLICED = anyOf(
  new RegExp(
    String.raw`${VALUE_PLACE}([$#]\{(?![A-Z_]+\}|\w*(placeholders|marks|\.length))|(?<=')\$[a-z]|(?<=["']) *[+.] *\$?(?![\w.(]*(placeholders|marks|[rR]epeat|nCopies))[a-z])`,
  ),
  new RegExp(
    String.raw`(\bf["']|\$"|format!\(|^(WHERE|AND|ORDER) ).*${VALUE_PLACE}\{(?![A-Z_]+\}|\w*(placeholders|marks))`,
  ),
  new RegExp(
    String.raw`(Sprintf|[fF]ormat)\(.*${VALUE_PLACE}%[sv]|${VALUE_PLACE}(%s.*["'] *% *[\w(]|\{\w*\}.*["']\.format\()`,
  ),
);

export function dangers(version: Version, lines: readonly Line[]): (Complaint & Line)[] {
  const listed = DANGERS.flatMap(([pattern, message]) =>
    matching(lines, pattern).map((mark) => ({ ...mark, message })),
  );
  const splicing = phrase('looks like a query with a value put into its text', '看起来把值直接拼进了查询语句');
  return [
    ...listed.filter((mark) => !isOwnFunction(version, mark)),
    ...switches(lines, 'open').map((mark) => ({
      ...mark,
      message: isNewOption(version, mark) ? STARTS_OFF : SWITCHES_OFF,
    })),
    ...splicedQueries(version, lines).map((mark) => ({ ...mark, message: splicing })),
  ];
}

/** The security settings that these lines leave `open`, or `shut`. */
export function switches(lines: readonly Line[], state: 'open' | 'shut'): (Mark & Line)[] {
  return lines.flatMap((line) =>
    [...line.text.matchAll(SWITCH)].flatMap(([, written = '', yes]) => {
      const key = wordsOf(written);
      const isPermissive = PERMISSIVE_SWITCH.test(key);
      if (!isPermissive && !PROTECTIVE_SWITCH.test(key)) return [];
      return (isPermissive === !!yes) === (state === 'open') ? { ...line, key } : [];
    }),
  );
}

/** Whether the change itself declares the protective switch. */
function isNewOption(version: Version, { key }: Mark): boolean {
  if (PERMISSIVE_SWITCH.test(key)) return false;
  const name = key.replace(/^(self|this) /, '').replaceAll(' ', '_?');
  const declaration = new RegExp(String.raw`\b${name}\??:? +bool|\bbool(ean)? ${name}\b`, 'i');
  return declaration.test(version.code) && !declaration.test(version.counterpart?.code ?? '');
}

/** An interpreter has an `eval` of its own, and the compiled languages have no other. */
function isOwnFunction({ language, declarations }: Version, { key }: Mark): boolean {
  if (!/^(eval|exec|system)\(/.test(key)) return false;
  const isCompiled = language === 'go' || language === 'rust' || language === 'java';
  return isCompiled || declarations.some(({ name, kind }) => kind === 'function' && key.startsWith(`${name}(`));
}

function splicedQueries(version: Version, lines: readonly Line[]): (Mark & Line)[] {
  const isQuery = ({ text }: Line): boolean => {
    const keywords = SQL.exec(text)?.[0] ?? '';
    return /^\.|from|[A-Z]{3}/.test(keywords);
  };
  // A tag such as sql`…` sends the values apart from the text.
  const isTagged = ({ line }: Line): boolean =>
    version
      .nodes('template_string')
      .some((node) => node.role === 'arguments' && node.line <= line && line <= node.endLine);
  return matching(lines.filter(isQuery), SPLICED).filter((mark) => !isTagged(mark));
}
