/** Tree-sitter's runtime and grammars as WebAssembly. Each is loaded when it is read. */
declare const grammars: Readonly<
  Record<'runtime' | 'javascript' | 'typescript' | 'tsx' | 'python' | 'go' | 'rust' | 'java', Uint8Array>
>;
export = grammars;
