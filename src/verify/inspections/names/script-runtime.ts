// What the language and Node offer, as the running Node knows them.
import { calleeOf } from '../../../syntax/statements';
import type { Complaint } from '../rule';
import type { Version } from '../version';
import { undefinedName } from './messages';

const OBJECTS: Readonly<Record<string, object>> = { Math, JSON, Object, Array, Number, Promise };

const MODULES: Readonly<Record<string, () => Promise<object>>> = {
  fs: () => import('node:fs'),
  'fs/promises': () => import('node:fs/promises'),
  path: () => import('node:path'),
  os: () => import('node:os'),
};

/** Real, but missing from the oldest Node that runs Reins, or on some systems. */
const NEWER =
  /^(glob|matchesGlob|mkdtempDisposable|lchmod|groupBy|fromAsync|withResolvers|try|allKeyed|allSettledKeyed|sumPrecise|f16round|(isR|r)awJSON)/;

/** Whether one of Node's own modules surely lacks a function. Names with a capital may be types. */
export async function lacksFunction(specifier: string, name: string): Promise<boolean> {
  const module = specifier.replace(/^node:/, '');
  if (!Object.hasOwn(MODULES, module) || !/^[a-z]/.test(name) || name === 'default' || NEWER.test(name)) return false;
  return !(name in ((await MODULES[module]?.()) ?? {}));
}

/** Calls such as `Math.clamp()`, unless the file has a `Math` or a `clamp` of its own. */
export function missingBuiltIns(version: Version): Complaint[] {
  return version.nodes('call_expression').flatMap((call) => {
    const [callee = '', owner = '', name = ''] =
      /^([A-Z]\w+)\.(\w+)$/.exec(call.children[0]?.is('member_expression') ? calleeOf(call) : '') ?? [];
    const object = OBJECTS[owner];
    if (!object || name in object || NEWER.test(name)) return [];
    const isOwn = new RegExp(`\\b(import\\b.*|const|let|var|class) ${owner}\\b|\\b${owner}\\.${name} *=`).test(
      version.code,
    );
    return isOwn ? [] : { key: callee, line: call.line, message: undefinedName(callee) };
  });
}
