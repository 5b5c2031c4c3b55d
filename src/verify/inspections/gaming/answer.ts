import { CALLS, FUNCTIONS } from '../../../syntax/languages';
import type { SyntaxNode } from '../../../syntax/node';
import { parametersOf } from '../../../syntax/parameters';
import { isLiteral, type Tokens } from '../../../syntax/tokens';
import { workOf } from '../code/bodies';
import { withConstants } from '../code/values';
import type { Line, Version } from '../version';

/** A fixed answer for fixed inputs. */
export interface Answer extends Line {
  /** A branch or case, an entry of a table, or an answer that is given whatever the input. */
  readonly kind: 'branch' | 'entry' | 'blind';
  /** Undefined in a language with no grammar. */
  readonly node?: SyntaxNode;
  /** The function or table that holds it, with the other answers of its kind. */
  readonly group: SyntaxNode | undefined;
  readonly inputs: Tokens;
  readonly outputs: Tokens;
}

/** Arithmetic, or a failure. */
const NO_ANSWER = / [+*/%] |\w(?<!return) - |^(throw|raise|panic|Err)\b|Error|errors/;

export function answerAt(node: SyntaxNode, rest: Omit<Answer, 'node' | keyof Line>): Answer {
  return { node, line: node.line, text: node.text, ...rest };
}

/** The literals that a branch returns or assigns, where it computes nothing. */
export function literalResult(version: Version, result: SyntaxNode): Tokens {
  const [only, ...more] = stepsOf(result).filter(({ type }) => type !== 'break_statement');
  if (!only || isAction(version, only)) return [];
  const tokens = withConstants(version, version.tokensOf(only));
  const parameters = parametersOf(result.closest(FUNCTIONS) ?? result).map(({ name }) => name);
  const usesInput = tokens.some(
    (token, index) => parameters.includes(token) && tokens[index + 1] !== ':' && token !== 'res',
  );
  return more.length > 0 || usesInput || NO_ANSWER.test(tokens.join(' ')) ? [] : tokens.filter(isLiteral);
}

/** In most grammars, a case's statements stand beside its label with no block around them. */
function stepsOf(result: SyntaxNode): SyntaxNode[] {
  const isInCase = result.parent?.is('switch_case') || result.parent?.is('switch_block_statement_group');
  const parts = isInCase
    ? (result.parent?.children.filter(({ role, type }) => role !== 'value' && type !== 'switch_label') ?? [])
    : [result];
  return parts.flatMap(workOf);
}

/** A statement that does something, as against one that gives or assigns a value. */
function isAction({ language }: Version, step: SyntaxNode): boolean {
  const isCall =
    step.is(CALLS) && !!step.parent?.is('expression_statement') && language !== 'rust' && !step.closest('switch_rule');
  return /^(if|for|while|switch|match|try|del(ete)?)\b/.test(step.text) || (isCall && !step.text.startsWith('res.'));
}
