// Whether code written for one declaration still works with another.
import { captures } from '../../../common/patterns';
import { modifiersOf, type Declaration } from '../../../syntax/declarations';
import type { CodeLanguage } from '../../../syntax/languages';
import type { SyntaxNode } from '../../../syntax/node';
import { parametersOf, typeText, type Parameter } from '../../../syntax/parameters';
import { canonical, isName, tokenize } from '../../../syntax/tokens';
import { markerText } from '../testing/cases';
import { throughAliases, type Aliases } from './spellings';
import { ACCEPTS, converts, type Accepts } from './wider-types';

const CONSTRAINTS = new Set(['type_parameters', 'where_clause', 'throws', 'trait_bounds']);
const PARENTS = new Set(['class_heritage', 'superclass', 'super_interfaces', 'extends_type_clause']);
const BOUNDS = new Set(['trait_bounds', 'type_bound', 'constraint', 'throws']);
/** Rust's `&mut self` and `self`, and Go's pointer. */
const RECEIVER = /^.*?\bfn [^(]*\(\s*(?:&(?:'\w+ )?(mut) |(?:mut )?(self)\b)|^func \(\w* ?(\*)/;

export function isCompatible(
  next: Declaration,
  old: Declaration,
  language: CodeLanguage = 'javascript',
  aliases: Aliases = new Map(),
): boolean {
  const fits = throughAliases(ACCEPTS[language], aliases);
  if (old.kind !== 'function' || next.kind !== 'function') {
    return next.kind !== old.kind || (keepsShape(next.node, old.node, fits) && keepsKin(next, old));
  }
  const [was, now] = [parametersOf(old.definition), parametersOf(next.definition)];
  const counterpart = ({ name, byNameOnly, rest }: Parameter, index: number): Parameter | undefined => {
    if (rest) return now.find((other) => other.rest === rest && (byNameOnly || now.indexOf(other) === index));
    return byNameOnly ? now.find((other) => other.name === name) : now[index];
  };
  // Python calls its special methods by position.
  const hasKeywords = language === 'python' && !/^__(?!init|new|call)\w+__$/.test(old.name);
  const kept = was.map(counterpart);
  const isMoved = ({ name, rest }: Parameter, index: number): boolean =>
    !['', '_'].includes(name) &&
    !rest &&
    name !== kept[index]?.name &&
    ((hasKeywords && !name.startsWith('_')) || now.some((other) => other.name === name));
  const isAccepted = (parameter: Parameter, index: number): boolean => {
    const next = kept[index];
    return (
      !!next &&
      !isMoved(parameter, index) &&
      (next.optional || !parameter.optional) &&
      (!next.byNameOnly || parameter.byNameOnly) &&
      (fits(next.type, parameter.type) || (!old.owner?.node.is('trait_item') && converts(next.type, parameter.type)))
    );
  };
  const [oldResult, result] = [resultOf(old), resultOf(next)];
  const keepsResult =
    oldResult && result
      ? fits(oldResult, result) || (hasSetter(next) && fits(result, oldResult))
      : !isAlwaysTyped(old) || oldResult === result;
  return (
    was.every(isAccepted) &&
    now.every((parameter) => parameter.optional || kept.includes(parameter) || mayBeLeftOut(parameter, next)) &&
    keepsResult &&
    isAsync(old) === isAsync(next) &&
    demandsOf(next).every((demand) => demandsOf(old).includes(demand)) &&
    isStatic(old) === isStatic(next)
  );
}

/** With a setter, a getter stands for a field, whose type may widen. */
function hasSetter({ name, node }: Declaration): boolean {
  return !!node.parent?.children.some(({ text }) => text.startsWith(`set ${name}(`));
}

/** Plain JavaScript marks no parameter as optional: the body asks whether it was given, where it first uses it. */
function mayBeLeftOut({ name, type }: Parameter, { definition }: Declaration): boolean {
  const body = definition.field('body');
  if (type || !body?.is('statement_block')) return false;
  const use = body.findAll('identifier').find(({ text }) => text === name);
  if (!use || use.parent?.is('unary_expression')) return false;
  const isTested = use.parent?.role === 'condition' && use.parent.is('parenthesized_expression');
  return isTested || /^\s*(\?|&&|\|\|)/.test(body.text.slice(use.end - body.start));
}

/** For fields, aliases, enums and records. The members of other types are compared one by one. */
function keepsShape(next: SyntaxNode, old: SyntaxNode, fits: Accepts): boolean {
  if (old.is('enum_declaration')) return enumValues(old).every((value) => enumValues(next).includes(value));
  const bodyOf = (node: SyntaxNode): string => node.field('body')?.text ?? '';
  if (old.is('enum_variant') || bodyOf(old).startsWith('(pub '))
    return canonical(bodyOf(old)) === canonical(bodyOf(next));
  const hasMembers = /^(struct|interface)?\s*\{/.test(typeOf(old));
  const isOptional = ({ text }: SyntaxNode): boolean => /^\w+\?/.test(text);
  const wasType = isOptional(next) ? typeOf(old).replace(/ \| undefined$/, '') : typeOf(old);
  return (
    hasMembers ||
    ((fits(typeOf(next), typeOf(old)) || fits(typeOf(next), wasType)) && (isOptional(next) || !isOptional(old)))
  );
}

/** TypeScript's. Those of other languages are declarations of their own. */
function enumValues(node: SyntaxNode): string[] {
  const members = node.field('body')?.children ?? [];
  return members
    .filter(({ type }) => /^(enum_assignment|property_identifier)$/.test(type))
    .map(({ text }) => canonical(text));
}

function typeOf(node: SyntaxNode): string {
  const type = node.is('type_alias_declaration')
    ? node.field('value')
    : (node.field('type') ?? node.field('parameters'));
  return typeText(type);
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

function resultOf({ definition }: Declaration): string {
  const result = definition.field('return_type') ?? definition.field('result') ?? definition.field('type');
  const types = result?.is('parameter_list')
    ? result.children.map((part) => part.field('type')?.text).join()
    : typeText(result);
  // The parameters of a function's type may be named or not.
  return canonical(types?.replace(/(?<=func ?\( ?)\w+ (?=[\w*])/g, '') ?? '');
}

/** What a function asks of its callers besides arguments: a receiver to change or consume, a bound, an error to catch. */
function demandsOf({ definition }: Declaration): string[] {
  const [receiver = ''] =
    RECEIVER.exec(definition.textBefore(definition.field('body')))
      ?.slice(1)
      .filter(Boolean) ?? [];
  const isPositional = definition.field('parameters')?.children.some((child) => child.is('positional_separator'));
  const clauses = definition.children.filter((child) => child.is(CONSTRAINTS));
  const bounds = clauses
    .flatMap((clause) => clause.findAll(BOUNDS))
    .flatMap(({ text }) => tokenize(text.replace(/\?Sized|'(?!static)\w+/g, '')).filter(isName));
  const modifiers = definition.children.filter(
    (child) => child.is('function_modifiers') && child.text.includes('unsafe'),
  );
  return [receiver, isPositional ? '/' : '', ...modifiers.map(() => 'unsafe'), ...bounds].filter(Boolean);
}

/** Whether it is called without an object, or read without a call. */
function isStatic({ node }: Declaration): boolean {
  const isDecorated = /@(\w*property|staticmethod|classmethod)/.test(markerText(node));
  const isNamed = !!(node.field('name') ?? node.field('property'));
  return isDecorated || (isNamed && /\b(static|get) /.test(modifiersOf(node)));
}

/** In Go and Rust, no result type means no result. */
function isAlwaysTyped({ definition }: Declaration): boolean {
  return /^(func|pub|fn)\b/.test(definition.text);
}

function isAsync(declaration: Declaration): boolean {
  const { definition } = declaration;
  return (
    /\basync\b/.test(definition.textBefore(definition.field('parameters') ?? definition.field('body'))) ||
    /^("?\w+ ?\. ?)?(Promise|Async(Iter|Gen)|Awaitable|Coroutine)/.test(resultOf(declaration))
  );
}
