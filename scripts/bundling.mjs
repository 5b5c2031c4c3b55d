import { createRequire } from 'node:module';
import { gzipSync } from 'node:zlib';
import { transform } from 'esbuild';

const require = createRequire(import.meta.url);
const grammars = require('#embedded/grammars');

/**
 * Runs each `embedded/*.cjs` at build time and bundles its result.
 * `grammarBytes(name)` is the expression by which the bundle gets at a grammar.
 */
function embedding(grammarBytes) {
  const getters = () => Object.keys(grammars).map((name) => `get ${name}() { return ${grammarBytes(name)}; }`);
  const valueOf = (data) => (data === grammars ? `{ ${getters().join(', ')} }` : JSON.stringify(data));
  return {
    name: 'embedded',
    setup(build) {
      build.onLoad({ filter: /[\\/]embedded[\\/][\w-]+\.cjs$/ }, ({ path }) => ({
        contents: `module.exports = ${valueOf(require(path))};`,
      }));
    },
  };
}

/** For a bundle that can have no files beside it. */
const withGrammarsInside = embedding((name) => {
  const packed = gzipSync(grammars[name]).toString('base64');
  return `require('node:zlib').gunzipSync(Buffer.from('${packed}', 'base64'))`;
});

/** For the command line, which starts sooner without them. The build puts them in its folder. */
export const withGrammarsBeside = embedding((name) => `require('node:fs').readFileSync(__dirname + '/${name}.wasm')`);

/** The esbuild options that every bundle shares. */
export const common = {
  bundle: true,
  platform: 'node',
  target: 'node20',
  mainFields: ['module', 'main'],
  charset: 'utf8',
  logLevel: 'warning',
  plugins: [withGrammarsInside],
  // Its ES module entry cannot find itself inside a bundle.
  alias: { 'web-tree-sitter': require.resolve('web-tree-sitter') },
};

/** For what users install. */
export const shipped = { ...common, minify: true, legalComments: 'none', metafile: true };

/** esbuild splits only ES modules. Neither Obsidian's renderer nor a `vm.Script` can import(), so chunks use require. */
export async function asCommonJs(text, options) {
  const supported = { 'dynamic-import': false };
  return (await transform(text, { format: 'cjs', minify: true, supported, ...options })).code;
}

/** For ES module output, in which bundled CommonJS libraries still expect `require` and `__dirname`. */
export const esModule = {
  format: 'esm',
  outExtension: { '.js': '.mjs' },
  banner: {
    js: "import { createRequire as __createRequire } from 'node:module'; const require = __createRequire(import.meta.url), __dirname = import.meta.dirname, __filename = import.meta.filename;",
  },
};

/** For the plugin. */
export const commonJs = {
  format: 'cjs',
  define: { 'import.meta.url': '__moduleUrl' },
  banner: {
    js: [
      // Obsidian evaluates it with no file name, though bundled libraries still ask for one.
      "var __filename = process.execPath, __dirname = require('node:path').dirname(__filename), __moduleUrl = require('node:url').pathToFileURL(__filename).href;",
      // A hidden window slows its own timers to one a minute, which would stretch every time limit of a night's run.
      "var { setTimeout, clearTimeout } = require('node:timers');",
    ].join('\n'),
  },
};
