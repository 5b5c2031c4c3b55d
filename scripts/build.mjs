import { copyFile, readFile, rm, writeFile } from 'node:fs/promises';
import { setFlagsFromString } from 'node:v8';
import { Script } from 'node:vm';
import { build } from 'esbuild';
import grammars from '#embedded/grammars';
import { buildPlugin } from './build-plugin.mjs';
import { esModule, shipped, withGrammarsBeside } from './bundling.mjs';
import { licenceNotices } from './licences.mjs';

const commandLine = { ...shipped, plugins: [withGrammarsBeside] };

await rm('dist', { recursive: true, force: true });
await Promise.all([buildPlugin(), buildCommandLine(), buildPrecompiled('ledger'), buildPrecompiled('check')]);
await copyFile('scripts/launcher.cjs', 'dist/reins.cjs');
for (const [name, wasm] of Object.entries(grammars)) await writeFile(`dist/${name}.wasm`, wasm);

/** Split into chunks, so that a command loads only the libraries it uses. */
async function buildCommandLine() {
  const options = { entryPoints: ['src/cli/main.ts'], outdir: 'dist', splitting: true };
  const { metafile } = await build({ ...commandLine, ...esModule, ...options });
  await writeFile('dist/THIRD-PARTY-LICENSES.txt', licenceNotices(metafile));
}

/** What scripts/launcher.cjs runs. */
async function buildPrecompiled(name) {
  const outfile = `dist/${name}.js`;
  await build({
    ...commandLine,
    format: 'cjs',
    entryPoints: [`src/cli/${name}-main.ts`],
    outfile,
    // A `vm.Script` cannot import() Node's own modules.
    supported: { 'dynamic-import': false },
    external: ['../cluster/cluster'],
    banner: { js: '(function (require, __filename, __dirname) { "use strict";' },
    footer: { js: '})' },
  });
  const source = await readFile(outfile, 'utf8');
  // V8 would otherwise compile each function only at its first call.
  setFlagsFromString('--no-lazy');
  const script = new Script(source);
  setFlagsFromString('--lazy');
  await writeFile(`${outfile}.cache`, script.createCachedData());
}
