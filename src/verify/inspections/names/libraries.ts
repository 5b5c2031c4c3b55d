// What Python, JavaScript and Node come with, in any version and on any system.
import type { SyntaxNode } from '../../../syntax/node';
import { calleeOf } from '../../../syntax/statements';
import type { Version } from '../version';

const PYTHON_LITERALS: Readonly<Record<string, string>> = {
  string: 'str',
  list: 'list',
  list_comprehension: 'list',
  dictionary: 'dict',
  dictionary_comprehension: 'dict',
  set: 'set',
};
const SCRIPT_LITERALS: Readonly<Record<string, string>> = {
  string: 'String',
  template_string: 'String',
  array: 'Array',
  array_type: 'Array',
};
const GIVES_STRING = /\.(toFixed|toISOString|padStart|padEnd)$|^JSON\.stringify$/;
const GIVES_ARRAY = /^(Object\.(keys|values|entries)|Array\.from)$/;

/** Undefined for a module or class that is not listed: `os.path`, `str`, `node:fs`, `Array`, `ArrayConstructor`. */
export async function libraryHas({ language }: Version, owner: string, name: string): Promise<boolean | undefined> {
  const { default: libraries } = await import('#embedded/libraries');
  const table = libraries[language === 'python' ? 'python' : 'javascript'];
  if (!Object.hasOwn(table, owner)) return undefined;
  // The list leaves out what is private, what a mock adds, and the types of Node's modules.
  const isUnlisted = /^(_|mock[A-Z])/.test(name) || (owner.startsWith('node:') && /^([A-Z]|default$)/.test(name));
  // Decorator frameworks all load `reflect-metadata`.
  const isPolyfilled = owner === 'Reflect' && /metadata|^decorate$/i.test(name);
  return isUnlisted || isPolyfilled || ` ${table[owner]} `.includes(` ${name} `);
}

/** Of a literal, a primitive type, or a call whose name leaves no doubt of its result. */
export function builtInTypeOf({ language }: Version, node: SyntaxNode): string | undefined {
  if (language === 'python') return /^r?b["']/i.test(node.text) ? undefined : PYTHON_LITERALS[node.type];
  if (node.is('predefined_type')) return { string: 'String', number: 'Number' }[node.text];
  if (!node.is('call_expression')) return SCRIPT_LITERALS[node.type];
  if (GIVES_STRING.test(calleeOf(node))) return 'String';
  return GIVES_ARRAY.test(calleeOf(node)) ? 'Array' : undefined;
}

/** What the list calls the owner of a global's members. */
export function globalNamed({ language }: Version, name: string): string {
  return language === 'python' || /^(Math|JSON|Reflect)$/.test(name) ? name : `${name}Constructor`;
}
