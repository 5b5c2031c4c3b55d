// Names and modules that a file offers without declaring them.
import { captures } from '../../../common/patterns';
import type { Declaration } from '../../../syntax/declarations';
import type { ChangedFile } from '../changed-file';
import type { Mark } from '../rule';
import type { Version } from '../version';

/** Those that the file now neither passes on nor declares, at their lines before the change. */
export function droppedReExports({ before, after }: ChangedFile): Mark[] {
  const isDeclared = (name: string): boolean => after.declarations.some((now) => now.exported && now.name === name);
  const isForOwnUse = (name: string): boolean =>
    before.nodes('call').some((call) => call.field('function')?.text === name);
  const names = passedNames(before).filter(
    ({ key }) => !key.startsWith('_') && !isPassedOn(after, { name: key }) && !isDeclared(key) && !isForOwnUse(key),
  );
  // A module may be passed on name by name instead.
  const modules = passedModules(before).filter(({ key }) =>
    before.language === 'rust' ? !after.code.includes(`pub mod ${key}`) : !after.code.includes(key),
  );
  return [...names, ...modules];
}

/** Whether the module still offers the name, by importing it from where it went. */
export function isPassedOn(version: Version, { name, owner }: Pick<Declaration, 'name' | 'owner'>): boolean {
  if (owner) return /^__\w+__$|^constructor$/.test(name) || listedBy(version, owner).includes(name);
  const isLoadedLazily =
    version.text.includes('__getattr__') && version.tokensOf(version.tree?.root).includes(`"${name}"`);
  if (isLoadedLazily || (name === 'default' && /^export default [\w$]+;?$/m.test(version.code))) return true;
  const statements =
    version.tree?.root.children.filter(({ text }) =>
      /^(export (type )?[{*]|module\.exports|from |pub use )/.test(text),
    ) ?? [];
  return statements.some((statement) => version.tokensOf(statement).some((token) => token === name || token === '*'));
}

/** The names in a namespace's own `export { … }`. */
function listedBy(version: Version, namespace: Declaration): string[] {
  const bodies = version.declarations
    .filter(({ fullName }) => fullName === namespace.fullName)
    .map(({ definition }) => definition.field('body'));
  return version
    .nodes('export_specifier')
    .filter((entry) => bodies.some((body) => body && body === entry.closest('statement_block')))
    .flatMap((entry) => version.tokensOf(entry).slice(-1));
}

export function isDefaultExport({ code }: Version, name: string): boolean {
  const exported = captures(code, /^(?:export default|module\.exports =) (?:async |function\*? |class )*([\w$]+)/gm);
  return name === 'default' || exported.includes(name);
}

function passedNames(version: Version): Mark[] {
  const statements = version.tree?.root.children ?? [];
  if (version.language === 'rust') {
    const uses = statements.filter(({ text }) => text.startsWith('pub use '));
    return uses.flatMap((use) =>
      captures(version.codeOf(use), /(\w+)\s*[,;}]/g).map((key) => ({ key, line: use.line })),
    );
  }
  const entries = version.path.endsWith('__init__.py')
    ? statements
        .filter(({ text }) => text.startsWith('from .'))
        .flatMap(({ children }) => children.filter(({ role }) => role === 'name'))
    : version.nodes('export_specifier').filter((entry) => entry.closest('export_statement')?.field('source'));
  return entries.map((entry) => ({ key: version.tokensOf(entry).at(-1) ?? '', line: entry.line }));
}

function passedModules({ tree }: Version): Mark[] {
  return (tree?.root.children ?? []).flatMap(({ text, line }) =>
    captures(text.slice(0, 200), /^(?:export \* from ["']([^"']+)|pub mod (\w+))/g).map((key) => ({ key, line })),
  );
}
