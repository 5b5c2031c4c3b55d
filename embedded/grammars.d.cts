/** Tree-sitter's runtime and grammars as WebAssembly, gzipped and in base64. */
declare const grammars: Readonly<
  Record<'runtime' | 'javascript' | 'typescript' | 'tsx' | 'python' | 'go' | 'rust' | 'java', string>
>;
export = grammars;
