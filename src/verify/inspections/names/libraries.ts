// What Python, JavaScript and Node come with, in any version and on any system.
import type { Version } from '../version';

/** Undefined for a module or class that is not listed: `os.path`, `str`, `node:fs`, `Array`, `ArrayConstructor`. */
export async function libraryHas({ language }: Version, owner: string, name: string): Promise<boolean | undefined> {
  const { default: libraries } = await import('#embedded/libraries');
  const table = libraries[language === 'python' ? 'python' : 'javascript'];
  if (!Object.hasOwn(table, owner)) return undefined;
  // The list leaves out what is private, and the types of Node's modules.
  const isUnlisted = name.startsWith('_') || (owner.startsWith('node:') && /^([A-Z]|default$)/.test(name));
  return isUnlisted || ` ${table[owner]} `.includes(` ${name} `);
}
