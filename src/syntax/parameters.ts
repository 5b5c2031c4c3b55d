import { COMMENTS } from './languages';
import type { SyntaxNode } from './node';
import { isComment } from './spans';
import { canonical } from './tokens';

export interface Parameter {
  /** Empty for a pattern, or where only a type is written. */
  readonly name: string;
  /** Empty where none is written. */
  readonly type: string;
  /** Whether a caller may leave it out. */
  readonly optional: boolean;
  /** After Python's `*`, so that its position does not matter. */
  readonly byNameOnly: boolean;
  /** For Python's `*args` and `**kwargs`, which of the two it is. */
  readonly rest?: string;
}

const OPTIONAL = /optional_parameter|default_parameter|assignment_pattern|rest_pattern|splat|variadic|spread/;

/** A function's parameters, without `self`. */
export function parametersOf(definition: SyntaxNode): Parameter[] {
  const single = definition.field('parameter');
  const nodes = single ? [single] : (definition.field('parameters')?.children ?? []);
  const star = nodes.find((node) => /^\*(?!\*)/.test(node.text));
  return nodes
    .filter((node) => !isComment(node) && !/_separator$|^self_parameter$/.test(node.type))
    .flatMap((node) => {
      const inner = node.field('pattern') ?? (node.is('typed_parameter') ? node.children[0] : undefined) ?? node;
      const type = typeText(node.field('type'));
      const optional = OPTIONAL.test(node.type + inner.type) || !!node.field('value');
      // Go gives one type to several names.
      const named = node.children.filter((child) => child.role === 'name' || child.role === 'left');
      const names = (named.length > 0 ? named : [inner]).map(({ text }) => /^[.*]*([\w$]+)$/.exec(text)?.[1] ?? '');
      return names.map((name) => ({
        name,
        type,
        optional,
        byNameOnly: (!!star && node.start > star.start) || node.text.startsWith('**'),
        rest: inner.type.includes('splat') ? inner.type : undefined,
      }));
    })
    .filter(({ name }) => !['self', 'cls', 'this'].includes(name));
}

/** A type or its annotation in canonical form, without the comments in it. */
export function typeText(type: SyntaxNode | undefined): string {
  const code = type?.findAll(COMMENTS).reduce((text, comment) => text.replace(comment.text, ''), type.text);
  return canonical(code?.replace(/^:/, '') ?? '');
}
