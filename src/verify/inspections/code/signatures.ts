// Whether code written for one declaration still works with another.
import { captures } from '../../../common/patterns';
import type { Declaration } from '../../../syntax/declarations';
import { parametersOf, type Parameter } from '../../../syntax/parameters';
import { canonical, isName, isSubsequence, splitAt, tokenize } from '../../../syntax/tokens';
import { markerText } from '../testing/cases';

const CONSTRAINTS = new Set(['type_parameters', 'where_clause', 'throws', 'trait_bounds']);
const PARENTS = new Set(['class_heritage', 'superclass', 'super_interfaces', 'extends_type_clause']);
const BOUNDS = new Set(['trait_bounds', 'type_bound', 'throws']);

export function isCompatible(next: Declaration, old: Declaration, isPython: boolean): boolean {
  if (old.kind !== 'function' || next.kind !== 'function') {
    return next.kind !== old.kind || (keepsShape(next, old, isPython) && keepsKin(next, old));
  }
  const fits = isPython ? acceptsInPython : accepts;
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
      (!next.byNameOnly || parameter.byNameOnly) &&
      fits(next.type, parameter.type)
    );
  };
  const [oldResult, result] = [resultOf(old), resultOf(next)];
  const keepsResult = oldResult && result ? fits(oldResult, result) : !isAlwaysTyped(old) || oldResult === result;
  return (
    was.every(isAccepted) &&
    now.every((parameter) => parameter.optional || kept.includes(parameter)) &&
    keepsResult &&
    isAsync(old) === isAsync(next) &&
    demandsOf(next).every((demand) => demandsOf(old).includes(demand)) &&
    isStatic(old) === isStatic(next)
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
  if (old.is('enum_declaration') && /^(const )?enum/.test(old.text)) {
    return tokenize(old.text).every((token) => tokenize(next.text).includes(token));
  }
  if (isPython) return acceptsInPython(typeOf(next), typeOf(old));
  if (old.is('enum_variant') || old.field('body')?.text.startsWith('(pub '))
    return canonical(old.field('body')?.text ?? '') === canonical(next.field('body')?.text ?? '');
  if (/^(struct|interface)?\s*\{/.test(typeOf(old))) return true;
  return accepts(typeOf(next), typeOf(old)) && !(/^\w+\?/.test(old.text) && !/^\w+\?/.test(next.text));
}

/** Whether a type is still all that it was declared to be, and asks no more of those that extend it. */
function keepsKin(next: Declaration, old: Declaration): boolean {
  if (old.kind !== 'type') return true;
  const derived = ({ node }: Declaration): string[] =>
    captures(markerText(node), /derive\((.*?)\)/gs).flatMap((list) => list.match(/\w+(?=\s*(,|$))/g) ?? []);
  const isSealed = ({ node }: Declaration): boolean => /\b(final|sealed)\b/.test(node.textBefore(node.field('name')));
  const hasParent = ({ node }: Declaration): boolean => node.children.some((child) => child.is(PARENTS));
  const isImplemented = (trait: string): boolean => !!next.node.parent?.text.includes(`${trait} for ${next.name}`);
  return (
    derived(old).every((trait) => derived(next).includes(trait) || isImplemented(trait)) &&
    demandsOf(next).every((demand) => demandsOf(old).includes(demand)) &&
    (isSealed(old) || !isSealed(next)) &&
    (hasParent(next) || !hasParent(old))
  );
}

/** Whether a type takes all that another did, as far as the text shows. */
function accepts(type: string, old: string): boolean {
  const plain = (text: string): string =>
    text
      .replace(/\b(readonly|mut|final) |' \w+ /g, '')
      .replace('interface { }', 'any')
      .replace(/\b(?:Readonly)?Array < (\w+) >/g, '$1 [ ]');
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
  // The parameters of a function's type may be named or not.
  return canonical(types?.replace(/^:|(?<=func\()\w+ (?=[\w*])/g, '') ?? '');
}

/** What a function asks of its callers besides arguments: a receiver to change or consume, a bound, an error to catch. */
function demandsOf({ definition }: Declaration): string[] {
  const receiver = definition.field('parameters')?.children.find((child) => child.is('self_parameter'))?.text ?? '';
  const clauses = definition.children.filter((child) => child.is(CONSTRAINTS));
  const bounds = clauses
    .flatMap((clause) => clause.findAll(BOUNDS))
    .flatMap(({ text }) => tokenize(text).filter(isName));
  return [
    /^&.*mut/.test(receiver) ? '&mut' : /^(mut )?self/.exec(receiver)?.[0].replace('mut ', ''),
    ...bounds,
  ].flatMap((demand) => demand ?? []);
}

/** Whether it is called without an object, or read without a call. */
function isStatic({ node }: Declaration): boolean {
  return /\b(static|get) |@(\w*property|staticmethod|classmethod)\b/.test(
    `${markerText(node)} ${node.textBefore(node.field('name') ?? node.children[0])}`,
  );
}

/** Python has many spellings for one type, so only built-in ones are compared, and without what they hold. */
function acceptsInPython(type: string, old: string): boolean {
  const outline = (text: string): string =>
    text
      .replace(/^Optional \[ (.*) \]$/, '$1 | None')
      .replace(/ \[.*\]/, '')
      .toLowerCase();
  const isBuiltIn = /^(int|float|str|bytes|bool|list|dict|set|tuple|none|\W)+$/.test(outline(type) + outline(old));
  return !isBuiltIn || accepts(outline(type).replace('float', 'float | int'), outline(old));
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
