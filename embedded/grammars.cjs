const { readFileSync } = require('node:fs');

const grammar = (name) => `@vscode/tree-sitter-wasm/wasm/tree-sitter-${name}.wasm`;
const FILES = {
  runtime: 'web-tree-sitter/web-tree-sitter.wasm',
  javascript: grammar('javascript'),
  typescript: grammar('typescript'),
  tsx: grammar('tsx'),
  python: grammar('python'),
  go: grammar('go'),
  rust: grammar('rust'),
  java: grammar('java'),
};

// Getters, so that only the files in use are read. scripts/bundling.mjs gives each bundle getters of its own.
for (const [name, file] of Object.entries(FILES)) {
  Object.defineProperty(module.exports, name, { get: () => readFileSync(require.resolve(file)), enumerable: true });
}
