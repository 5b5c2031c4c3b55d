/** The languages that Reins parses. TypeScript counts as `javascript`. */
export type CodeLanguage = 'javascript' | 'python' | 'go' | 'rust' | 'java';

export type Grammar = CodeLanguage | 'typescript' | 'tsx';

const GRAMMARS: readonly (readonly [RegExp, Grammar])[] = [
  [/\.[cm]?ts$/, 'typescript'],
  // JavaScript's own grammar fails on attributes such as `class` and `for`.
  [/\.[jt]sx$/, 'tsx'],
  [/\.[cm]?js$/, 'javascript'],
  [/\.pyi?$/, 'python'],
  [/\.go$/, 'go'],
  [/\.rs$/, 'rust'],
  [/\.java$/, 'java'],
];

export function grammarOf(path: string): Grammar | undefined {
  return GRAMMARS.find(([pattern]) => pattern.test(path))?.[1];
}

export function languageOf(path: string): CodeLanguage | undefined {
  const grammar = grammarOf(path);
  return grammar === 'typescript' || grammar === 'tsx' ? 'javascript' : grammar;
}

// Node types, for all grammars at once: no name means one thing in one grammar and another in the next.

export const FUNCTIONS: ReadonlySet<string> = new Set([
  'function_declaration',
  'generator_function_declaration',
  'function_expression',
  'generator_function',
  'arrow_function',
  'method_definition',
  'function_definition',
  'lambda',
  'method_declaration',
  'func_literal',
  'function_item',
  'closure_expression',
  'constructor_declaration',
  'lambda_expression',
]);

export const CALLS: ReadonlySet<string> = new Set(['call_expression', 'call', 'method_invocation', 'macro_invocation']);

export const COMMENTS: ReadonlySet<string> = new Set(['comment', 'line_comment', 'block_comment']);

export const STRINGS: ReadonlySet<string> = new Set([
  'string',
  'template_string',
  'string_literal',
  'raw_string_literal',
  'interpreted_string_literal',
  'regex',
  'jsx_text',
]);

export const BLOCKS: ReadonlySet<string> = new Set(['statement_block', 'block', 'constructor_body', 'statement_list']);

export const BRANCHES: ReadonlySet<string> = new Set([
  'if_statement',
  'elif_clause',
  'if_expression',
  'ternary_expression',
  'conditional_expression',
]);
