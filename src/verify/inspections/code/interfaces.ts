// Changes to what a module exports that its callers would notice.
import { posix } from 'node:path';
import { phrase, type Phrase } from '../../../i18n/phrase';
import type { Declaration } from '../../../syntax/declarations';
import type { SyntaxNode } from '../../../syntax/node';
import { canonical } from '../../../syntax/tokens';
import type { ChangedFile } from '../changed-file';
import { quote } from '../rule';
import { markerText } from '../testing/cases';
import type { Version } from '../version';
import { isInterface } from './callers';
import { aliasedTypes, declaredAs, declaredIn, inherited, isOverride, movedMethods, newDemands } from './members';
import { droppedModules, droppedReExports, isDefaultExport, isPassedOn } from './re-exports';
import { isCompatible } from './signatures';
import { aliasesIn, isRespelled, signatureOf, withoutBody, type Aliases } from './spellings';
import { brokenTextFunctions } from './text-signatures';

export interface Break {
  readonly file: string;
  readonly line: number;
  /** The interface's name, or its file's. */
  readonly name: string;
  readonly what: Phrase;
}

interface Surroundings {
  readonly aliases: Aliases;
  /** A declaration's successor may stand in another file. */
  readonly homes: ReadonlyMap<Declaration, Version>;
}

/** How much of two signatures is shown before their first difference. */
const LEAD_WORDS = 4;

export function brokenInterfaces(files: readonly ChangedFile[]): Break[] {
  const aliases = aliasesIn(files);
  const everything = declaredIn(files.map(({ after }) => after));
  const homes = new Map(files.flatMap(({ after }) => after.declarations.map((declared) => [declared, after] as const)));
  return files.flatMap((file) => {
    const { before, after, status, path } = file;
    // Any other module that is deleted is reported as a whole.
    if (
      status === 'added' ||
      (status === 'deleted' && before.language !== 'go') ||
      /^package main$/m.test(before.code)
    ) {
      return [];
    }
    const module =
      before.language === 'go' ? files.filter((other) => posix.dirname(other.path) === posix.dirname(path)) : [file];
    const now = declaredIn(module.map((part) => part.after));
    const olds = before.declarations.filter(
      (old) => !isUntouched(old, now.get(old.fullName)) && !isMisread(file, old) && isInterface(before, old),
    );
    const successorsOf = (old: Declaration): Declaration[] => {
      const namesakes = now.get(old.fullName);
      if (!namesakes && old.fullName === old.name) return renamedDefault(file, old);
      if (!namesakes) return [...inherited(old, now, everything), ...movedMethods(old, files)];
      const remade = namesakes.filter(({ node }) => node.type !== old.node.type);
      return [...namesakes, ...remade.flatMap((next) => aliasedTypes(next, everything))];
    };
    return [
      ...olds
        .filter(({ owner }) => !owner || now.has(owner.fullName))
        .flatMap((old) => compare(file, old, successorsOf(old), { aliases, homes })),
      ...droppedReExports(file).map(({ key, line }) => noLongerExported(file, key, line)),
      ...droppedModules(file).map(({ key, line }) => noLongerPassedOn(file, key, line)),
      ...changedTextSignatures(file),
      ...newDemands(file)
        .filter((member) => isInterface(after, member))
        .map(({ fullName: name, node }) => ({
          file: path,
          line: node.line,
          name,
          what: phrase(
            `${quote(name)} is a new member with no default, which code elsewhere may have to supply.`,
            `${quote(name)} 是没有默认值的新成员，别处的代码可能需要提供它。`,
          ),
        })),
    ];
  });
}

function isUntouched(old: Declaration, namesakes: readonly Declaration[] = []): boolean {
  const textOf = ({ node, kind }: Declaration): string =>
    kind === 'type' || node.parent?.is('decorated_definition') ? markerText(node) + node.text : node.text;
  return namesakes.some((next) => next.exported && textOf(next) === textOf(old));
}

/** The grammars lag behind their languages, and lose what follows a part that they cannot read. */
function isMisread(file: ChangedFile, { node, fullName }: Declaration): boolean {
  if (!file.after.tree?.hasErrors || declaredAs(file.after, fullName).length > 0) return false;
  return !file.removed.has(node.line) && file.after.view(closesItsBraces);
}

/** Rust's grammar does not read what a macro is given. */
function isInMacro({ after }: ChangedFile, old: Declaration): boolean {
  const parameters = old.definition.field('parameters')?.text;
  const header = canonical(`fn ${old.name}${parameters}`);
  const holdsIt = (call: SyntaxNode): boolean =>
    canonical(after.codeOf(call))
      .replace(/\b(const|unsafe|async) /g, '')
      .includes(`pub ${header}`);
  return after.nodes('macro_invocation').some((call) => call.text.includes(`fn ${old.name}`) && holdsIt(call));
}

function closesItsBraces({ bareCode }: Version): boolean {
  return bareCode.split('{').length === bareCode.split('}').length;
}

/** Those who import a default export give it a name of their own. */
function renamedDefault({ before, after }: ChangedFile, old: Declaration): Declaration[] {
  if (
    !isDefaultExport(before, old.name) ||
    /^export (?!default)/.test(old.node.closest('export_statement')?.text ?? '')
  )
    return [];
  return after.declarations.filter(({ owner, name }) => !owner && isDefaultExport(after, name));
}

function compare(
  file: ChangedFile,
  old: Declaration,
  namesakes: readonly Declaration[],
  { aliases, homes }: Surroundings,
): Break[] {
  const name = old.fullName;
  const homeOf = (next: Declaration): Version => homes.get(next) ?? file.after;
  // All that `declare module` holds is public, with or without `export`.
  const candidates = namesakes.filter(({ exported, node }) => exported || node.closest('ambient_declaration'));
  const [first] = candidates;
  if (!first) {
    const isStillThere =
      namesakes.length === 0 && (isPassedOn(file.after, old) || isOverride(old) || isInMacro(file, old));
    return isStillThere ? [] : [noLongerExported(file, name, old.node.line)];
  }
  const wasSpelled = signatureOf(file.before, old, aliases);
  const isKept = (next: Declaration): boolean =>
    isCompatible(next, old, file.after.language, aliases) ||
    isRespelled(signatureOf(homeOf(next), next, aliases), wasSpelled);
  if (candidates.some(isKept)) return [];
  const edited = candidates.find((next) => !isUntouched(next, declaredAs(file.before, name)));
  return [
    edited
      ? newSignature(homeOf(edited), name, edited.node.line, [
          headerOf(file.before, old),
          headerOf(homeOf(edited), edited),
        ])
      : lostOverload(file, old),
  ];
}

function headerOf(version: Version, declaration: Declaration): string {
  const [header, markers] = [withoutBody(version, declaration), markerText(declaration.node)];
  return header.includes(markers.trim()) ? header : `${markers} ${header}`;
}

/** Where there is no syntax tree. */
function changedTextSignatures(file: ChangedFile): Break[] {
  return brokenTextFunctions(file).map(({ name, line, was, now }) =>
    now ? newSignature(file.after, name, line, [was, now]) : noLongerExported(file, name, line),
  );
}

function noLongerExported(file: ChangedFile, name: string, oldLine: number): Break {
  const what = phrase(
    `Reins no longer finds ${quote(name)} among the public names here.`,
    `Reins 在这里的公开名称中已找不到 ${quote(name)}。`,
  );
  return { file: file.path, line: file.lineNow(oldLine), name, what };
}

function noLongerPassedOn(file: ChangedFile, name: string, oldLine: number): Break {
  const what = phrase(
    `The line that made the module ${quote(name)} public here is removed or rewritten.`,
    `在这里公开模块 ${quote(name)} 的那一行被删除或改写。`,
  );
  return { file: file.path, line: file.lineNow(oldLine), name, what };
}

function lostOverload(file: ChangedFile, old: Declaration): Break {
  const { fullName: name, node } = old;
  const overload = quote(headerOf(file.before, old));
  const what = phrase(
    `Reins no longer finds the overload ${overload} among the public ones here.`,
    `Reins 在这里的公开重载中已找不到 ${overload}。`,
  );
  return { file: file.path, line: file.lineNow(node.line), name, what };
}

function newSignature({ path }: Version, name: string, line: number, headers: [string, string]): Break {
  const [was, now] = fromFirstDifference(headers);
  const what = phrase(
    `${quote(name)} was declared as ${was} and is now ${now}. Reins cannot tell whether all its uses still fit.`,
    `${quote(name)} 的声明由 ${was} 改为 ${now}。Reins 无法判断所有用法是否仍然适用。`,
  );
  return { file: path, line, name, what };
}

/** A quote is cut short, and must still show what differs. */
function fromFirstDifference(headers: [string, string]): string[] {
  const [was = [], now = []] = headers.map((header) =>
    header
      .replace(/(?<=\()\s+|,?\s+(?=\))/g, '')
      .trim()
      .split(/\s+/),
  );
  const differsAt = [...was, ''].findIndex((word, at) => word !== now[at]);
  const start = Math.max(0, differsAt - LEAD_WORDS);
  return [was, now].map((words) => quote((start > 0 ? '… ' : '') + words.slice(start).join(' ')));
}
