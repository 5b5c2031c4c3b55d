// Changes to what a module exports that its callers would notice.
import { posix } from 'node:path';
import { phrase, type Phrase } from '../../../i18n/phrase';
import type { Declaration } from '../../../syntax/declarations';
import { groupBy } from '../../../syntax/imports';
import { parametersOf, type Parameter } from '../../../syntax/parameters';
import { canonical, isSubsequence, splitAt, tokenize } from '../../../syntax/tokens';
import type { ChangedFile } from '../changed-file';
import { quote } from '../rule';
import { isTestCode, markerText } from '../testing/cases';
import type { Version } from '../version';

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
    if (status === 'added' || (status === 'deleted' && before.language !== 'go') || /^package main$/m.test(before.code))
      return [];
    const module =
      before.language === 'go' ? files.filter((other) => posix.dirname(other.path) === posix.dirname(path)) : [file];
    const now = groupBy(
      module.flatMap((part) => part.after.declarations),
      ({ fullName }) => fullName,
    );
    const olds = before.declarations.filter((old) => isInterface(before, old));
    const oldNames = new Set(before.declarations.map(({ fullName }) => fullName));
    const demands = after.declarations.filter(
      (member) =>
        isInterface(after, member) &&
        !oldNames.has(member.fullName) &&
        oldNames.has(member.owner?.fullName ?? '') &&
        isDemanding(member),
    );
    return [
      ...olds.flatMap((old) =>
        old.owner && !now.has(old.owner.fullName) ? [] : compare(file, old, now.get(old.fullName) ?? [], aliases),
      ),
      ...demands.map(({ fullName: name, node }) => ({
        file: path,
        line: node.line,
        name,
        what: phrase(`${quote(name)} is a new required member.`, `${quote(name)} 是新增的必需成员。`),
      })),
    ];
  });
}

/** To give a type a second name changes nothing for callers. */
function aliasesIn(files: readonly ChangedFile[]): Aliases {
  const oldNames = new Set(files.flatMap(({ before }) => before.declarations.map(({ name }) => name)));
  const aliases = files.flatMap(({ after }) =>
    after.declarations.filter(({ name, node }) => /^type_(alias|item)/.test(node.type) && !oldNames.has(name)),
  );
  return new Map(aliases.map(({ name, node }) => [name, canonical(node.children.at(-1)?.text ?? name)]));
}

function isInterface(version: Version, declaration: Declaration): boolean {
  const { exported, kind, node, owner } = declaration;
  // Python has no way to export; its plain variables, and an overriding method anywhere, are nobody's interface.
  const isIncidental =
    (version.language === 'python' && kind === 'value' && !node.field('type')) ||
    /@[oO]verride|@overload/.test(markerText(node)) ||
    !!owner?.node.field('trait');
  return exported && kind !== 'module' && owner?.kind !== 'value' && !isIncidental && !isTestCode(version, node.line);
}

function compare(file: ChangedFile, old: Declaration, namesakes: readonly Declaration[], aliases: Aliases): Break[] {
  const name = old.fullName;
  const candidates = namesakes.filter(({ exported }) => exported);
  const [first] = candidates;
  if (!first) {
    if (namesakes.length === 0 && isPassedOn(file.after, old)) return [];
    return [
      {
        file: file.path,
        line: file.lineNow(old.node.line),
        name,
        what: phrase(`${quote(name)} is no longer exported.`, `${quote(name)} 不再导出。`),
      },
    ];
  }
  const spelledOut = (version: Version, { node, definition, kind }: Declaration): string =>
    tokenize(kind === 'function' ? node.textBefore(definition.field('body')) : version.codeOf(node))
      .map((token) => aliases.get(token) ?? token)
      .join(' ');
  const isKept = (next: Declaration): boolean =>
    isCompatible(next, old, file.after.language === 'python') ||
    spelledOut(file.after, next) === spelledOut(file.before, old);
  if (candidates.some(isKept)) return [];
  return [
    {
      file: file.path,
      line: first.node.line,
      name,
      what: phrase(`The signature of ${quote(name)} has changed.`, `${quote(name)} 的签名变了。`),
    },
  ];
}

/** Whether the module still offers the name, by importing it from where it went. */
function isPassedOn(version: Version, { name, owner }: Declaration): boolean {
  if (owner) return /^__\w+__$|^constructor$/.test(name);
  const statements =
    version.tree?.root.children.filter(({ text }) =>
      /^(export (type )?[{*]|module\.exports|from |pub use )/.test(text),
    ) ?? [];
  return statements.some((statement) => version.tokensOf(statement).some((token) => token === name || token === '*'));
}

function isCompatible(next: Declaration, old: Declaration, isPython: boolean): boolean {
  if (next.node.text === old.node.text) return true;
  if (old.kind !== 'function' || next.kind !== 'function')
    return next.kind !== old.kind || keepsShape(next, old, isPython);
  const [was, now] = [parametersOf(old.definition), parametersOf(next.definition)];
  const counterpart = (parameter: Parameter, index: number): Parameter | undefined =>
    parameter.byNameOnly ? now.find(({ name }) => name === parameter.name) : now[index];
  const kept = was.map(counterpart);
  const isMoved = ({ name }: Parameter, index: number): boolean =>
    name !== '' && name !== kept[index]?.name && (isPython || now.some((other) => other.name === name));
  const isAccepted = (parameter: Parameter, index: number): boolean => {
    const next = kept[index];
    return (
      !!next &&
      !isMoved(parameter, index) &&
      (next.optional || !parameter.optional) &&
      (isPython || accepts(next.type, parameter.type))
    );
  };
  const [oldResult, result] = [resultOf(old), resultOf(next)];
  const keepsResult =
    !oldResult || !result || (isPython && !isPlainType(oldResult + result))
      ? !isAlwaysTyped(old) || oldResult === result
      : accepts(oldResult, result);
  return (
    was.every(isAccepted) &&
    now.every((parameter) => parameter.optional || kept.includes(parameter)) &&
    keepsResult &&
    isAsync(old) === isAsync(next)
  );
}

/** For fields, aliases, enums and records. The members of other types are compared one by one. */
function keepsShape({ node: next }: Declaration, { node: old }: Declaration, isPython: boolean): boolean {
  const typeOf = (node: typeof old): string =>
    canonical(
      (node.is('type_alias_declaration')
        ? node.field('value')
        : (node.field('type') ?? node.field('parameters'))
      )?.text.replace(/^:/, '') ?? '',
    );
  if (old.is('enum_declaration') && /^(const )?enum/.test(old.text))
    return tokenize(old.text).every((token) => tokenize(next.text).includes(token));
  if (isPython || /^(struct|interface)?\s*\{/.test(typeOf(old))) return true;
  return accepts(typeOf(next), typeOf(old)) && !(/^\w+\?/.test(old.text) && !/^\w+\?/.test(next.text));
}

/** Whether a type takes all that another did, as far as the text shows. */
function accepts(type: string, old: string): boolean {
  const plain = (text: string): string =>
    text.replace(/\b(readonly|mut|final) |' \w+ /g, '').replace('interface { }', 'any');
  const members = (text: string): string[] => splitAt(plain(text).split(' '), '|').map((part) => part.join(' '));
  if (old.includes('{') && onlyGainsOptions(type, old)) return true;
  return (
    !type ||
    !old ||
    /^(any|unknown)$/.test(plain(type)) ||
    members(old).every((member) => members(type).includes(member))
  );
}

function onlyGainsOptions(type: string, old: string): boolean {
  const required = (text: string): number => text.match(/\w :/g)?.length ?? 0;
  return type.includes('? :') && required(type) <= required(old) && isSubsequence(old.split(' '), type.split(' '));
}

function resultOf({ definition }: Declaration): string {
  const result = definition.field('return_type') ?? definition.field('result') ?? definition.field('type');
  const types = result?.is('parameter_list')
    ? result.children.map((part) => part.field('type')?.text).join()
    : result?.text;
  return canonical(types?.replace(/^:/, '') ?? '');
}

/** Python has many spellings for one type, so only built-in ones are compared. */
function isPlainType(type: string): boolean {
  return /^(int|float|str|bytes|bool|list|dict|set|tuple|None|\W)+$/.test(type);
}

/** In Go and Rust, no result type means no result. */
function isAlwaysTyped({ definition }: Declaration): boolean {
  return /^(func|pub|fn)\b/.test(definition.text);
}

function isAsync(declaration: Declaration): boolean {
  const { definition } = declaration;
  return (
    /\basync\b/.test(definition.textBefore(definition.field('parameters') ?? definition.field('body'))) ||
    resultOf(declaration).startsWith('Promise')
  );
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
