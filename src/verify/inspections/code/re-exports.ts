// Names and modules that a file offers without declaring them.
import { captures } from '../../../common/patterns';
import type { Declaration } from '../../../syntax/declarations';
import type { SyntaxNode } from '../../../syntax/node';
import { branchesAround, conditionOf, consequenceOf } from '../../../syntax/statements';
import type { ChangedFile } from '../changed-file';
import type { Mark } from '../rule';
import type { Version } from '../version';

const OWN_SCOPES = new Set(['function_definition', 'class_definition']);

/** Those that the file now neither passes on nor declares, at their lines before the change. */
export function droppedReExports({ before, after }: ChangedFile): Mark[] {
  const isDeclared = (name: string): boolean => after.declarations.some((now) => now.exported && now.name === name);
  const isForOwnUse = (name: string): boolean =>
    before.nodes('call').some((call) => call.field('function')?.text === name);
  return passedNames(before).filter(
    ({ key }) => !key.startsWith('_') && !isPassedOn(after, { name: key }) && !isDeclared(key) && !isForOwnUse(key),
  );
}

/** The same for whole modules, though one may be passed on name by name instead. */
export function droppedModules({ before, after }: ChangedFile): Mark[] {
  return passedModules(before).filter(({ key }) =>
    before.language === 'rust' ? !after.code.includes(`pub mod ${key}`) : !after.code.includes(key),
  );
}

/** Whether the module still offers the name, by importing it from where it went. */
export function isPassedOn(version: Version, { name, owner }: Pick<Declaration, 'name' | 'owner'>): boolean {
  if (owner) return /^__\w+__$|^constructor$/.test(name) || listedBy(version, owner).includes(name);
  const isLoadedLazily =
    version.text.includes('__getattr__') && version.tokensOf(version.tree?.root).includes(`"${name}"`);
  if (isLoadedLazily || (name === 'default' && /^export default [\w$]+;?$/m.test(version.code))) return true;
  const offered = version.view(wordsOfReExports);
  return offered.has(name) || offered.has('*');
}

function wordsOfReExports(version: Version): Set<string> {
  const statements = [
    ...(version.tree?.root.children ?? []).filter(({ text }) =>
      /^(export (type )?[{*]|module\.exports|pub use )/.test(text),
    ),
    ...version.nodes('import_from_statement').filter(bindsInModule),
  ];
  return new Set(statements.flatMap((statement) => version.tokensOf(statement)));
}

/** An import may stand in a `try` or an `if`, unless only a type checker goes there. */
function bindsInModule(statement: SyntaxNode): boolean {
  const isNeverRun = (branch: SyntaxNode): boolean =>
    /^((\w+\.)?TYPE_CHECKING|False|0)$/.test(conditionOf(branch)?.text ?? '') &&
    !!consequenceOf(branch)?.contains(statement);
  return !statement.closest(OWN_SCOPES) && !branchesAround(statement).some(isNeverRun);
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

export function isDefaultExport(version: Version, name: string): boolean {
  return name === 'default' || version.view(defaultExports).has(name);
}

function defaultExports({ code }: Version): Set<string> {
  return new Set(captures(code, /^(?:export default|module\.exports =) (?:async |function\*? |class )*([\w$]+)/gm));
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
