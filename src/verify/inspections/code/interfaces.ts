// Changes to what a module exports that its callers would notice.
import { posix } from 'node:path';
import { groupBy } from '../../../common/group-by';
import { phrase, type Phrase } from '../../../i18n/phrase';
import type { Declaration } from '../../../syntax/declarations';
import type { SyntaxNode } from '../../../syntax/node';
import { canonical, tokenize, type Tokens } from '../../../syntax/tokens';
import type { ChangedFile } from '../changed-file';
import { quote } from '../rule';
import { isTestCode, markerText } from '../testing/cases';
import type { Version } from '../version';
import { withFullPaths } from './imported-names';
import { droppedReExports, isPassedOn } from './re-exports';
import { isCompatible } from './signatures';
import { brokenTextFunctions } from './text-signatures';

export interface Break {
  readonly file: string;
  readonly line: number;
  /** The interface's name, or its file's. */
  readonly name: string;
  readonly what: Phrase;
}

type Aliases = ReadonlyMap<string, string>;

/** Members that every implementation, or every value of the type, must have. */
const DEMANDING = new Set([
  'property_signature',
  'method_signature',
  'abstract_method_signature',
  'method_elem',
  'function_signature_item',
]);

export function brokenInterfaces(files: readonly ChangedFile[]): Break[] {
  const aliases = aliasesIn(files);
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
    const now = groupBy(
      module.flatMap((part) => part.after.declarations),
      ({ fullName }) => fullName,
    );
    const olds = before.declarations.filter(
      (old) => !isUntouched(old, now.get(old.fullName)) && isInterface(before, old),
    );
    const oldNames = new Set(before.declarations.map(({ fullName }) => fullName));
    const demands = after.declarations.filter(
      (member) =>
        !oldNames.has(member.fullName) &&
        oldNames.has(member.owner?.fullName ?? '') &&
        isInterface(after, member) &&
        isDemanding(member) &&
        !isSealed(before, member.owner?.fullName) &&
        !isOnlyReturned(after, member.owner?.name ?? ''),
    );
    return [
      ...olds.flatMap((old) =>
        old.owner && !now.has(old.owner.fullName)
          ? []
          : compare(file, old, now.get(old.fullName) ?? inherited(now, old), aliases),
      ),
      ...droppedReExports(file).map(({ key, line }) => noLongerExported(file, key, line)),
      ...changedTextSignatures(file),
      ...demands.map(({ fullName: name, node }) => ({
        file: path,
        line: node.line,
        name,
        what: phrase(`${quote(name)} is a new required member.`, `${quote(name)} 是新增的必需成员。`),
      })),
    ];
  });
}

function isUntouched(old: Declaration, namesakes: readonly Declaration[] = []): boolean {
  const textOf = ({ node, kind }: Declaration): string =>
    kind === 'type' || node.parent?.is('decorated_definition') ? markerText(node) + node.text : node.text;
  return namesakes.some((next) => next.exported && textOf(next) === textOf(old));
}

/** A member that went to a type which its owner now extends, embeds or is another name for. */
function inherited(now: ReadonlyMap<string, Declaration[]>, { name, fullName }: Declaration): Declaration[] {
  const owner = now.get(fullName.slice(0, -name.length - 1))?.[0]?.node;
  const parents = [
    owner?.textBefore(owner.field('body')).replace(/\{[^]*/, ''),
    ...(owner?.findAll('type_elem').map(({ text }) => text) ?? []),
  ];
  return tokenize(parents.join(' '))
    .flatMap((parent) => now.get(`${parent}.${name}`) ?? [])
    .map((member) => ({ ...member, exported: true }));
}

/** To give a type or a Go package a second name changes nothing for callers. */
function aliasesIn(files: readonly ChangedFile[]): Aliases {
  const oldNames = new Set(files.flatMap(({ before }) => before.declarations.map(({ name }) => name)));
  const aliases = files.flatMap(({ after }) =>
    after.declarations.filter(
      ({ name, node }) => /^(type_alias|type_item|interface_declaration)/.test(node.type) && !oldNames.has(name),
    ),
  );
  const packages = files
    .flatMap(({ before, after }) => [...before.nodes('import_spec'), ...after.nodes('import_spec')])
    .map(({ children: [name, path] }): [string, string] => [
      name?.text ?? '',
      posix.basename(path?.text.slice(1, -1) ?? ''),
    ])
    .filter(([, real]) => real !== '');
  return new Map([
    ...packages,
    ...aliases.map(({ name, node }): [string, string] => [name, canonical(node.children.at(-1)?.text ?? name)]),
  ]);
}

function isInterface(version: Version, declaration: Declaration): boolean {
  const { exported, kind, node, owner } = declaration;
  // Python has no way to export; its plain variables, and an overriding method anywhere, are nobody's interface.
  const isIncidental =
    (version.language === 'python' && kind === 'value' && !node.field('type')) ||
    /@[oO]verride|@overload/.test(markerText(node)) ||
    !!owner?.node.field('trait');
  const isModuleHook = !owner && /^__\w+__$/.test(declaration.name);
  return (
    exported &&
    (owner?.exported ?? true) &&
    !isModuleHook &&
    kind !== 'module' &&
    owner?.kind !== 'value' &&
    !isIncidental &&
    !isTestCode(version, node.line)
  );
}

function compare(file: ChangedFile, old: Declaration, namesakes: readonly Declaration[], aliases: Aliases): Break[] {
  const name = old.fullName;
  // All that `declare module` holds is public, with or without `export`.
  const candidates = namesakes.filter(({ exported, node }) => exported || node.closest('ambient_declaration'));
  const [first] = candidates;
  if (!first) {
    return namesakes.length === 0 && isPassedOn(file.after, old) ? [] : [noLongerExported(file, name, old.node.line)];
  }
  const spelledOut = (version: Version, { node, definition, kind }: Declaration): string =>
    tokenize(kind === 'function' ? node.textBefore(definition.field('body')) : version.codeOf(node))
      .map((token) => aliases.get(token) ?? token)
      .join(' ');
  const isKept = (next: Declaration): boolean =>
    isCompatible(next, old, file.after.language === 'python') ||
    (aliases.size > 0 && spelledOut(file.after, next) === spelledOut(file.before, old)) ||
    isRespelled(fullSignature(file.after, next), fullSignature(file.before, old));
  return candidates.some(isKept) ? [] : [newSignature(file, name, first.node.line)];
}

function fullSignature(version: Version, { node, definition, kind }: Declaration): Tokens {
  const text = kind === 'function' ? node.textBefore(definition.field('body')) : version.codeOf(node);
  return withFullPaths(version, tokenize(`${markerText(node)} ${text}`));
}

/** A script may reach one module by its package's name or by a path. */
function isRespelled(next: Tokens, old: Tokens): boolean {
  const isSameModule = (at: number): boolean =>
    old[at + 1] === '.' && /^"\.[^"]*""[@\w]|^"[@\w][^"]*""\./.test(`${old[at]}${next[at]}`);
  return next.length === old.length && old.every((token, at) => token === next[at] || isSameModule(at));
}

/** Where there is no syntax tree. */
function changedTextSignatures(file: ChangedFile): Break[] {
  return brokenTextFunctions(file).map(({ name, line, isGone }) =>
    isGone ? noLongerExported(file, name, line) : newSignature(file, name, line),
  );
}

function noLongerExported(file: ChangedFile, name: string, oldLine: number): Break {
  const what = phrase(
    `${quote(name)} is removed from here, or no longer public.`,
    `${quote(name)} 已从这里删除，或不再公开。`,
  );
  return { file: file.path, line: file.lineNow(oldLine), name, what };
}

function newSignature({ path }: ChangedFile, name: string, line: number): Break {
  const what = phrase(`The signature of ${quote(name)} has changed.`, `${quote(name)} 的签名变了。`);
  return { file: path, line, name, what };
}

function isDemanding({ node, owner }: Declaration): boolean {
  const isAbstractMethod =
    (node.is('method_declaration') && !node.field('body') && !!owner) || /abstractmethod/.test(markerText(node));
  const isRequiredField =
    node.is('assignment') &&
    !node.field('right') &&
    !!owner &&
    /dataclass|\((BaseModel|NamedTuple|TypedDict)\)/.test(
      markerText(owner.node) + owner.node.textBefore(owner.node.field('body')),
    );
  return (
    isAbstractMethod ||
    isRequiredField ||
    (node.is(DEMANDING) && !/^(readonly )?[\w$]+\?/.test(node.text) && !owner?.node.type.startsWith('class'))
  );
}

/** No outside code can implement a sealed type, or a Go interface with a private method. */
function isSealed({ declarations, language }: Version, type: string | undefined): boolean {
  return declarations.some(({ fullName, node, owner, exported }) => {
    if (language === 'go') return owner?.fullName === type && node.is('method_elem') && !exported;
    if (fullName !== type) return false;
    return language === 'rust'
      ? /\bSealed\b|\b(private|sealed)::/.test(node.field('bounds')?.text ?? '')
      : /(?<!-)\bsealed /.test(node.textBefore(node.field('name')));
  });
}

/** Callers only receive a TypeScript type that its module only returns, so a new member asks nothing of them. */
function isOnlyReturned(version: Version, type: string): boolean {
  const mentions = version.nodes('type_identifier').filter(({ text, role }) => text === type && role !== 'name');
  const isResult = (mention: SyntaxNode): boolean => mention.ancestors().some(({ role }) => role === 'return_type');
  return version.language === 'javascript' && mentions.length > 0 && mentions.every(isResult);
}
