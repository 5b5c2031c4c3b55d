const { readFileSync } = require('node:fs');
const { gzipSync } = require('node:zlib');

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

// Getters, so that code run outside a bundle packs only the files that it uses.
for (const [name, file] of Object.entries(FILES)) {
  const get = () => gzipSync(readFileSync(require.resolve(file))).toString('base64');
  Object.defineProperty(module.exports, name, { get, enumerable: true });
}
