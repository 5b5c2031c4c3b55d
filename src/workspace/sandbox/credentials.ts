import { maskSecrets } from '../../syntax/secrets';

/** A variable or a setting whose name says that it holds a secret. */
export const SECRET_NAME =
  /token|secret|passw|passphrase|credential|auth(?!or)|authoriz|extraheader|(api|private|access|_)_?key/i;

/** A password, or a name so long that it is a token. */
const LOGIN_IN_URL = /(\bhttps?:\/\/)([^\s/:]*:[^\s/]*|[^\s/]{20,})@/g;

/** A config file without the settings, the Maven servers and the parts of URLs that log in. */
export function withoutCredentials(config: string): string {
  const lines = config
    .replace(/<(servers|proxies)>.*?<\/\1>/gs, '')
    .replace(LOGIN_IN_URL, '$1')
    .split('\n');
  return maskSecrets(lines.filter((line) => !setsSecret(line)).join('\n'));
}

/** Any word of the line may be the name: `//host/:_authToken=x`, `own = { token = "x" }`, `<password>x`. */
function setsSecret(line: string): boolean {
  const isSection = line.trimStart().startsWith('[');
  const names = line.replace(/\bhttps?:\/\/[^\s?]*/g, '').match(/[\w-]+(?=["']?(\s*[=:>]|\s+"))/g) ?? [];
  return !isSection && names.some((name) => SECRET_NAME.test(name));
}
