import { CALLS } from '../../../syntax/languages';
import type { SyntaxNode } from '../../../syntax/node';
import { calleeOf } from '../../../syntax/statements';
import type { Complaint } from '../rule';
import { markerText } from '../testing/cases';
import type { Version } from '../version';
import { undefinedName } from './messages';

const CLASSES = new Set(['class_declaration', 'class_definition']);
const ASSIGNMENTS = new Set(['variable_declarator', 'assignment']);
const WRITES = new Set(['assignment', 'assignment_expression']);
const OWN_THIS = new Set([
  ...CLASSES,
  'class',
  'abstract_class_declaration',
  'function_expression',
  'function_declaration',
  'object',
]);
const OPEN_ENDED = /__getattr|setattr\(|__dict__|Object\.(assign|defineProperty)|\bthis\[|\.prototype\b|Mixin/;
const OF_EVERY_OBJECT = /^(__\w+__|toString|valueOf|hasOwnProperty|constructor)$/;

/** Calls of `this.x()` and `self.x()` in a class that has no parent and never mentions `x` but to call it. */
export function missingMethods(version: Version): Complaint[] {
  if (OPEN_ENDED.test(version.code)) return [];
  return version.nodes(CALLS).flatMap((call) => {
    const [callee = '', name] = /^(?:this|self)\.(\w+)$/.exec(calleeOf(call)) ?? [];
    const owner = name ? call.closest(OWN_THIS) : undefined;
    if (!name || !owner?.is(CLASSES) || OF_EVERY_OBJECT.test(name)) return [];
    const isMentioned = new RegExp(`(?<!(this|self)\\.)\\b${name}\\b|\\b${name}\\b(?!\\()`).test(version.code);
    return isOpen(owner) || isMentioned ? [] : { key: callee, line: call.line, message: undefinedName(callee) };
  });
}

/** The `b` of each `a.b()` and the `B` of each constant `a.B`, unless the file may give the name `a` to something else too. */
export function membersCalled(version: Version, module: SyntaxNode): SyntaxNode[] {
  const mentions = version
    .nodes('identifier')
    .filter((name) => name.text === module.text && !module.contains(name) && name.role !== 'attribute');
  if (
    mentions.some(({ role, parent }) => role === 'left' || role === 'name' || /param|pattern/.test(parent?.type ?? ''))
  ) {
    return [];
  }
  const isUsed = ({ role, text, parent }: SyntaxNode): boolean =>
    role === 'function' ||
    (!(role === 'left' && parent?.is(WRITES)) && /^([A-Z]\w*\.[A-Z]\w*|\w+\.[A-Z][A-Z_\d]+)$/.test(text));
  return mentions.flatMap(({ role, parent }) =>
    role === 'object' && parent && isUsed(parent) && !parent.type.startsWith('subscript')
      ? (parent.children.at(-1) ?? [])
      : [],
  );
}

/** The methods that a file calls on a class that it imports, or on a variable that it makes of that class. */
export function methodsCalled(version: Version, type: SyntaxNode): SyntaxNode[] {
  const makes = (value: SyntaxNode | undefined): boolean =>
    (value?.field('constructor') ?? value?.field('function'))?.text === type.text;
  const variables = version.nodes(ASSIGNMENTS).filter((node) => makes(node.field('value') ?? node.field('right')));
  const owners = [type, ...variables.flatMap(({ children: [name] }) => (name?.is('identifier') ? name : []))];
  const called = owners.flatMap((owner) => membersCalled(version, owner));
  return called.filter(({ text }) => !OF_EVERY_OBJECT.test(text) && !version.code.includes(`.${text} =`));
}

/** Whether a file declares the class, enum or object, with no parent, and never mentions the method. */
export function lacksMethod(version: Version, type: string, method: string): boolean {
  const node = version.declarations.find(({ fullName }) => fullName === type)?.node;
  const isEnum = !!node && /^[A-Z]/.test(method) && /^(const )?enum |^class \w+\(.*Enum\)/.test(node.text);
  const value = node?.field('type') ? undefined : node?.field('value');
  const isObject = !!value?.is('object') && value.children.length > 0 && !/\.{3}|^\s*\[/m.test(value.text);
  const isClosed = isEnum || isObject || (!!node?.is(CLASSES) && !isOpen(node));
  return isClosed && !OPEN_ENDED.test(version.code) && !version.code.includes(method);
}

/** A class that may get methods from a parent or a decorator. */
function isOpen(type: SyntaxNode): boolean {
  const hasParent = /\bextends\b|\(\s*(?!object\))\w|\bBase|Abstract/.test(type.textBefore(type.field('body')));
  return hasParent || markerText(type).replace(/@(dataclasses\.)?dataclass.*/, '') !== '';
}
