import { copyFile, mkdir, rm, writeFile } from 'node:fs/promises';
import { setFlagsFromString } from 'node:v8';
import { Script } from 'node:vm';
import { build } from 'esbuild';
import grammars from '#embedded/grammars';
import { buildPlugin } from './build-plugin.mjs';
import { asCommonJs, shipped, withGrammarsBeside } from './bundling.mjs';
import { licenceNotices } from './licences.mjs';

await rm('dist', { recursive: true, force: true });
await Promise.all([buildPlugin(), buildCommandLine()]);

/** What scripts/launcher.cjs runs. */
async function buildCommandLine() {
  const { metafile, outputFiles } = await build({
    ...shipped,
    plugins: [withGrammarsBeside],
    entryPoints: ['src/cli/main.ts'],
    outdir: 'dist',
    format: 'esm',
    splitting: true,
    define: { 'import.meta.dirname': '__dirname' },
    write: false,
  });
  await mkdir('dist');
  await Promise.all([
    ...outputFiles.map(writeChunk),
    ...Object.entries(grammars).map(([name, wasm]) => writeFile(`dist/${name}.wasm`, wasm)),
    copyFile('scripts/launcher.cjs', 'dist/reins.cjs'),
    writeFile('dist/THIRD-PARTY-LICENSES.txt', licenceNotices(metafile)),
  ]);
}

/** With the code that V8 compiles for it, which Node takes only for scripts. */
async function writeChunk({ path, text }) {
  const code = await asCommonJs(text, { logLevel: 'error' });
  const source = `(function (require, module, __dirname, __filename) { 'use strict'; ${code} })`;
  // V8 would otherwise compile each function only at its first call.
  setFlagsFromString('--no-lazy');
  const script = new Script(source);
  setFlagsFromString('--lazy');
  await Promise.all([writeFile(path, source), writeFile(`${path}.cache`, script.createCachedData())]);
}
