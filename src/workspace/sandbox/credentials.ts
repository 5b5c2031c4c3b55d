import { maskSecrets } from '../../syntax/secrets';

/** A variable or a setting whose name says that it holds a secret. */
export const SECRET_NAME =
  /token|secret|passw|passphrase|credential|auth(?!or)|authoriz|extraheader|(api|private|access|_)_?key/i;

const USER_IN_URL = /(\bhttps?:\/\/)[^\s/]+@/g;

/** A config file without the settings, the Maven servers and the parts of URLs that log in. */
export function withoutCredentials(config: string): string {
  const lines = config
    .replace(/<(servers|proxies)>.*?<\/\1>/gs, '')
    .replace(USER_IN_URL, '$1')
    .split('\n');
  return maskSecrets(lines.filter((line) => !setsSecret(line)).join('\n'));
}

function setsSecret(line: string): boolean {
  const isSection = line.trimStart().startsWith('[');
  // A registry's address may come first, as in `//host/:_authToken=`.
  const name = line.trim().split(/[=\s>]/)[0] ?? '';
  return !isSection && SECRET_NAME.test(name);
}
