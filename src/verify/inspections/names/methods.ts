import { CALLS } from '../../../syntax/languages';
import type { SyntaxNode } from '../../../syntax/node';
import { calleeOf } from '../../../syntax/statements';
import type { Complaint } from '../rule';
import { markerText } from '../testing/cases';
import type { Version } from '../version';
import { undefinedName } from './messages';

const CLASSES = new Set(['class_declaration', 'class_definition']);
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
    const hasParent = /\bextends\b|\(\s*(?!object\))\w|\bBase|Abstract/.test(owner.textBefore(owner.field('body')));
    const isDecorated = markerText(owner).replace(/@(dataclasses\.)?dataclass.*/, '') !== '';
    const isMentioned = new RegExp(`(?<!(this|self)\\.)\\b${name}\\b|\\b${name}\\b(?!\\()`).test(version.code);
    return hasParent || isDecorated || isMentioned
      ? []
      : { key: callee, line: call.line, message: undefinedName(callee) };
  });
}

/** The `b` of each `a.b()`, unless the file may give the name `a` to something else too. */
export function membersCalled(version: Version, module: SyntaxNode): SyntaxNode[] {
  const mentions = version
    .nodes('identifier')
    .filter((name) => name.text === module.text && !module.contains(name) && name.role !== 'attribute');
  if (
    mentions.some(({ role, parent }) => role === 'left' || role === 'name' || /param|pattern/.test(parent?.type ?? ''))
  ) {
    return [];
  }
  return mentions.flatMap(({ role, parent }) =>
    role === 'object' && parent?.role === 'function' && !parent.type.startsWith('subscript')
      ? (parent.children.at(-1) ?? [])
      : [],
  );
}
