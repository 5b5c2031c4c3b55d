// These are matched against names split into lower-case words, so `author` and `tokenize` fit none.
import { anyOf } from '../../../common/patterns';
import { phrase, type Phrase } from '../../../i18n/phrase';
import { wordsOf } from '../../../syntax/tokens';

const TRANSPORT = 'ssl|tls|https|certs?|certificates?|host ?name|host key|peer';
const IDENTITY = 'auth[nz]?|authenticat\\w+|authori[sz]\\w+|login|mfa|csrf|xsrf|forgery|permissions?|security';
const CLAIMS = 'signatures?|signed|signing|exp|expiration|lifetime|aud|audience|iss|issuer|jwt|origin|encryption';
const CHECKED = `${TRANSPORT}|${IDENTITY}|${CLAIMS}`;

/** Settings that protect while they are on. */
export const PROTECTIVE_SWITCH = anyOf(
  new RegExp(`\\b(verify|validate|check|require|enforce|strict|force|use|enable) (\\w+ )?(${CHECKED})\\b`),
  new RegExp(
    `\\b(${CHECKED}|hsts|rate limit) (enabled?|required|verif\\w+|validation|redirect|protection|check\\w*|only)$`,
  ),
  /^(set )?(verify|secure|ssl|tls|csrf|hsts|frameguard|sandbox|sanitize)$/,
  /\b(http ?only|cookie secure|auto ?escape|(?<!(set|json) )escape html)$/,
  /\b(reject unauthorized|context isolation|web security|content security policy|disallow doctype decl|secure processing)$/,
  /\b(run as non root|read only root filesystem|(block|restrict) public \w+)$/,
  /\b(storage encrypted|forbid non whitelisted|weights only)$/,
);

/** Settings that protect while they are off. */
export const PERMISSIVE_SWITCH = anyOf(
  new RegExp(`\\b(skip|ignore|disabled?|bypass|no) (\\w+ )?(${CHECKED}|verify|verification)\\b`),
  /\b(insecure|unsafe (allow|ssl|tls|html|eval)|danger\w*|privileged|cleartext)\b/,
  /\b(debuggable|publicly accessible|host (network|pid)|node integration)\b/,
  /\b(allows?|accept|trust) (all|any|anonymous|unsigned|invalid|arbitrary|unsafe|privilege)\b/,
  /\b(allows?|accept|trust) (pickle|file access|universal|remote code|server certificate)\b/,
  /^shell$|\b(resolve entities|noent|load (external )?dtd|external (\w+ )?entities|anonymous enabled|auth disabled)$/,
);

/** Lines that lift a defence, in any framework's words. */
export const LIFTING = anyOf(
  new RegExp(
    `\\b((skip|disabled?|(?<!proxy )bypass(?! proxy)|ignore|exempt|insecure|(allow|trust|accept) (all|any)) (\\w+ ){0,2}|without )(${TRANSPORT}|${IDENTITY})\\b`,
  ),
  /\b(cert(ificate)?|hostname|ssl verify|check origin)\b.*\b(callback|verifier|peer|func)\b.* (true|false|0)$/,
  /\b(permit all|without middleware|allow anonymous|csrf (\w+ )*(exempt|disable|ignoring)|login not required|no auth)\b/,
);

/** Lists of who or what may pass unchecked, and numbers that an attacker would like changed. */
export const SECURITY_VALUE = anyOf(
  /\b(public|open|exempt|unprotected|anonymous|allowed|trusted|whitelisted|blocked) (\w+ )?(paths|routes|urls|endpoints|prefixes|hosts|origins|roles|ips|domains|tags|attr\w*|extensions|schemes|protocols|proxies|redirects)\b/,
  /\b(allow|white|deny|block|black) ?list\b|\b(admin|privileged) (roles|emails|users|ids)\b|^(role )?permissions$/,
  /\b(token|session|otp|jwt|cookie|reset|link) (\w+ )?(ttl|expir\w+|lifetime|validity|max age|age)\b/,
  /\b(min|max)\w* (password|upload|login|failed)\b|\bpassword (min|max|re|regex|pattern|validators|policy)\b|\block ?out\b/,
  /\b(salt|hash|kdf|key) (rounds|iterations|cost|bits|bytes)\b|\bwork factor\b|\brate ?limit(er|s)?( (max|per|window)\b.*)?$/,
);

/** Cryptography and credentials. Any line that is added, changed or removed counts. */
export const SENSITIVE = anyOf(
  /\b(bcrypt|scrypt|argon2\w*|pbkdf2\w*|hkdf|pbe key|rfc2898)\b/,
  /\b(derive (key|bits)|hmac|jw[tsek]s?|jsonwebtoken|jose|paseto|fernet)\b/,
  /\b(cipher(iv)?|decipher(iv)?|(en|de)crypt|aes(\d+|gcm)?|chacha20\w*|secretbox)\b/,
  /\b(rsa|ecdsa|ed25519|x509|key (pair )?generator|generate key pair)\b/,
  /\b(csrf|xsrf|oauth2?|oidc|saml|pkce|totp|ssl context|tls config|trust manager|certificate pinner)\b/,
  /\b(timing safe equal|compare digest|secure compare|constant time)\b/,
  /\b(fixed time equals|hash equals|ct eq|digest is equal|(secure|system) random)\b/,
  /\b((hash|check|verify|compare) password|password (hash\w*|encoder|verify))\b/,
);

/** Checks and defences. They count when one that was there is changed or removed; to use one more is no risk. */
export const GUARDING = anyOf(
  // Who is asking, and what they may do.
  /\b(auth[nz]?|authenticat\w+|(un|pre)?authori[sz]\w+|logged in)\b/,
  /\b(signed in|(login|admin|staff|owner|role|token) (only|required))\b/,
  /\b(get current (active )?user|current (super|admin) ?user)\b/,
  /\b(protect (route|from forgery)|(protected|private|admin) (route|procedure))\b/,
  /\b(has(?! user)|requires?|ensure|check|assert|verify) (any )?(role|perm|scope|access|admin|login|user|owner(ship|$)|api key|token|session)\b/,
  /\b(is (admin|staff|superuser|owner)|(user|session|claims) roles?)\b/,
  /\b(roles( allowed| required|$)|owner id|user passes test|policy scope)\b/,
  /^permissions?\b|\bpermissions? (required|classes|denied)\b|\b(has|check|requires?) (\w+ )?permissions?\b/,
  /\b(secured|use guards|can activate|(request|ant) matchers|(admin|authenticated) user$|acl|rbac|deny all)\b/,
  // What is done to input.
  /\b(saniti[sz]\w+|purify|(?<!(set|json) )escape (html|string|sql|shell)|html (escape|utils))\b/,
  /\b(escapeshell\w+|bleach|bluemonday|ammonia|strip tags|shlex quote)\b/,
  /\b(secure filename|safe (load|join|loader|constructor)|literal eval)\b/,
  /\b(send from directory|is relative to|url has allowed host|redact\w*)\b/,
  /\b(helmet|cors|security middleware|limiter limit|throttle classes)\b/,
  /\b((max bytes|limit) reader|body limit|max content length|prepare statement|same site|validation pipe)\b/,
  // Randomness, digests and sessions.
  /\b(secrets (token|choice|randbelow)|random (bytes|uuid)|crypto random int)\b/,
  /\b(get random values|urandom|os rng|rand read|gen ?salt)\b/,
  /(^|\b(hashlib|hashes|crypto|hashing|sha2|digest\w*) )sha ?(256|384|512)\b/,
  /\b(session (regenerate|invalidate|destroy|fixation)|cycle key|reset session)\b/,
  /\b(revoke (\w+ )?(tokens?|sessions?)|known ?hosts|reject policy)\b/,
);

/** A name's last word says what it is: `authState` only holds something. `checkAuthState` does more. */
export const DATA_NAME = anyOf(
  /(?<!\b(verify|check|requires?|ensure|validate) .*) (state|status|type|kind|mode|name|config|options|params|info|data)$/,
  / (result|response|events?|stream|error|exception|message)$/,
);

/** Functions whose whole body is security code. */
export const SENSITIVE_NAME = anyOf(
  /\b(auth|authenticate|authori[sz]ed?|login|log in|sign in|(en|de)crypt|saniti[sz]e\w*|csrf)\b(?! (label|title|url|page|form|button|message|text|count|link|banner|timeout|screen|view))/,
  /\b(verify|check|validate|hash|reset|compare|generate|issue|is valid) (\w+ )?(password|signature|(access|api|session|reset|auth|refresh|csrf) (token|key|id)|credentials?|certificate|otp|permissions?|access)\b/,
  /\b(has|require|requires|ensure|is) (\w+ )?(permission|role|access|admin|owner|authenticated)\b/,
  /\bcan (access|edit|delete|view|manage|modify|activate)\b/,
  /\bverify (token|webhook|hostname)\b|\b(ssl error|(server|client) trusted|verify server cert|check origin|derive key)\b/,
);

/** Functions that decide what input gets through. */
export const VALIDATING_NAME = anyOf(
  /^(validate|escape (html|sql|xml|shell|attr)|is (valid|safe|allowed|trusted))\b/,
  /^(valid|safe (path|join|redirect|url|name)|guard|clean \w+$)\b/,
);

export const SENSITIVE_PATH =
  /\b(auth[nz]?|authentication|authori[sz]ation|security|crypto|permissions|rbac|acl|oauth2?|jwt|csrf|tls)\b/;

/** Says which words of a name or a path fit, since that is all that is known of it. */
export function hasWords(name: string, words: RegExp): Phrase {
  const found = words.exec(wordsOf(name))?.[0].trim() ?? name;
  return phrase(`has "${found}" in a name`, `的名称中含有“${found}”`);
}
