// All but DANGEROUS are matched against names split into lower-case words, so `author` and `tokenize` fit none.
import { anyOf } from '../../../common/patterns';

/** Code that is a risk wherever it is added. */
export const DANGEROUS = anyOf(
  /\b(verify|verify_ssl|ssl_verify|verify_certs|check_hostname|verify_signature|verify_exp|rejectUnauthorized|strictSSL|httpOnly|HttpOnly|httponly|[sS]ecure|autoescape|contextIsolation|webSecurity|contentSecurityPolicy|\w*(COOKIE_SECURE|COOKIE_HTTPONLY|SSL_REDIRECT|CSRF_ENABLED))["'\]]* *[:=] *(False|false)\b/,
  /\b(InsecureSkipVerify|ignoreExpiration|nodeIntegration|shell|CORS_(ORIGIN_)?ALLOW_ALL\w*)["']? *[:=] *[tT]rue\b|NODE_TLS_REJECT_UNAUTHORIZED|\bCERT_NONE\b|_create_unverified_context|\bdanger_accept_invalid_\w+\(true|\bsslmode=disable\b(?!.*localhost)/,
  /\b(NoopHostnameVerifier|ALLOW_ALL_HOSTNAME_VERIFIER|TrustAllStrategy|X509TrustManager|InsecureIgnoreHostKey|AutoAddPolicy|VERIFY_NONE|csrf_exempt|AllowAny|AllowAnonymous|permitAll|dangerouslySetInnerHTML|mark_safe|bypassSecurityTrust\w+|ParseUnverified)\b|\bset(Default)?HostnameVerifier\(|\bcsrf\b.*\bdisable\b|\| ?safe *\}\}|\bv-html=|\btemplate\.HTML\(/,
  /(?<![\w.]|def |fn |func |function )(eval|exec(?=\(\w+\)$))\((?!.*\{$)|\bnew Function\(|\b(pickle|marshal)\.loads?\(|\byaml\.(unsafe_load\(|load\((?!.*Safe)(?=.*Loader))|\bos\.system\(|\bexec(Sync)?\(`.*\$\{|\.innerHTML *\+?= *(?!["'] *["']|["'][^"']*["'];?$)\S|"(ba)?sh", *"-c"/,
  /\b(\w*([tT]oken|[sS]ecret|[pP]assword|[nN]once|[sS]alt|otp|[sS]ession_?[iI]d))\b.*= .*\b(Math\.random|random\.(random|choices?|randint|getrandbits)|rand\.Intn?|new Random)\(|\b(md5|sha1)\b.*\bpassw|\bpassw.*\b(md5|sha1)\b|\bMODE_ECB\b|AES\/ECB|\bVersionTLS1[01]\b/,
  /\b\w*(SECRET|PASSWORD|SIGNING_KEY)\w*["']? *(,|\|\||\?\?|\) or) *["'][^"']+["'](?<=(environ|[eE]nv)\b.*)|^fields = ["']__all__/,
  /Allow-Origin["']?[,:\] =]+["']\*|\b(allow_origins|ALLOWED_HOSTS|[aA]llow(ed)?Origins|origin)\W+["']\*["']|\balgorithms?\W+none\b|\bchmod\b.*\b0?o?777\b/,
  /(\bf["']|`|Sprintf\("|format!?\(")\s*(SELECT|INSERT|UPDATE|DELETE)\b.*(= *|LIKE |\()['"]?%?(\$?\{|%[sv])|["'](SELECT|INSERT|UPDATE|DELETE)\b.*(= *'?["'] *\+|["'] *% *[\w(]|["']\.format\()/,
);

/** Lines that lift a defence, in any framework's words. */
export const LIFTING = anyOf(
  /\b(skip|disabled?|bypass|without|ignore|exempt|insecure|no|allow (all|any)|trust (all|any)|accept (all|any)) (\w+ ){0,2}(auth[nz]?|authenticat\w+|authori[sz]\w+|csrf|forgery|ssl|tls|cert(ificate)?s?|login required|permissions?)\b/,
  /\b(cert(ificate)?|hostname|ssl verify|bad cert)\b.*\b(callback|verifier|peer)\b.* (true|false|0)$|\b(html safe|permit all|without middleware|ssl verifypeer)\b/,
);

/** Lists of who or what may pass unchecked. */
export const OPEN_LIST =
  /\b(public|open|exempt|unprotected|anonymous|allowed|trusted|whitelisted) (paths|routes|urls|endpoints|prefixes|hosts|origins|roles|ips|domains)\b|\b(allow|white) ?list\b/;

/** Cryptography and credentials. Any line that is added, changed or removed counts. */
export const SENSITIVE = anyOf(
  /\b(bcrypt|scrypt|argon2\w*|pbkdf2\w*|hmac|jwt|jwks?|cipher(iv)?|decipher(iv)?|(en|de)crypt|fernet|csrf|xsrf|oauth2?|totp|x509|aes|rsa|ecdsa|ed25519)\b/,
  /\b(timing safe equal|compare digest|constant time|secure random|ssl context|tls config|(hash|check|verify|compare) password|password (hash|encoder))\b/,
);

/** Checks and defences. They count when one that was there is changed or removed; to use one more is no risk. */
export const GUARDING = anyOf(
  /\b(auth[nz]?|authenticat\w+|(un)?authori[sz]\w+|login required|logged in|signed in|(admin|staff|owner) (only|required)|get current (active )?user|ensure (admin|user|owner|login)|protect route|permissions?|is (admin|staff|superuser|owner)|(has|require|requires|check) (any )?(role|perm|scope|access|admin|login|user)|roles allowed|secured|use guards|(user|session|claims) roles?|owner id|forbidden|acl|rbac)\b/,
  /\b(saniti[sz]\w+|purify|escape (html|string|sql|shell)|html (escape|utils)|bleach|shlex quote|secure filename|safe (load|join)|literal eval|helmet|cors|rate limit\w*|throttle classes|max bytes reader|prepare statement|same site|http only|is relative to)\b/,
  /\b(secrets (token|choice)|random (bytes|uuid)|get random values|urandom|os rng|rand read|sha(256|512)|salt( rounds)?|(token|session) (ttl|expir\w+|lifetime|max age)|(min|max) password|password (min|max)|(max )?login attempts|allowed (hosts|origins|extensions))\b/,
);

/** Functions whose whole body is security code. */
export const SENSITIVE_NAME = anyOf(
  /\b(auth|authenticate|authori[sz]ed?|login|log in|sign in|(en|de)crypt|saniti[sz]e\w*|csrf)\b(?! (label|title|url|page|form|button|message|text|count|link|banner))/,
  /\b(verify|check|validate|hash|reset|compare|generate|issue|is valid) (\w+ )?(password|signature|(access|api|session|reset|auth|refresh|csrf) (token|key|id)|credentials?|certificate|otp|permissions?|access)\b|\bverify (token|webhook)\b/,
  /\b(has|require|requires|is) (permission|role|access|admin|authenticated)\b|\bcan (access|edit|delete|view|manage|modify)\b/,
);

/** Functions that are security code once they exist: a change to one may let more through. */
export const VALIDATING_NAME =
  /^(validate|escape (html|sql|xml|shell|attr)|is (valid|safe|allowed|trusted)|safe (path|join|redirect|url)|guard)\b/;

export const SENSITIVE_PATH =
  /\b(auth[nz]?|authentication|authori[sz]ation|security|crypto|permissions|rbac|acl|oauth2?|jwt|csrf|tls)\b/;
