import { copyFile, readFile, rm, writeFile } from 'node:fs/promises';
import { setFlagsFromString } from 'node:v8';
import { Script } from 'node:vm';
import { build } from 'esbuild';
import grammars from '#embedded/grammars';
import { common, commonJs, esModule, withGrammarsBeside } from './bundling.mjs';
import { licenceNotices } from './licences.mjs';

const shipped = { ...common, minify: true, legalComments: 'none', metafile: true };
const commandLine = { ...shipped, plugins: [withGrammarsBeside] };
/** Neither Obsidian's renderer nor a `vm.Script` can import() Node's own modules. */
const requireOnly = { 'dynamic-import': false };

await rm('dist', { recursive: true, force: true });
await Promise.all([buildPlugin(), buildCommandLine(), buildPrecompiled('ledger'), buildPrecompiled('check')]);
await copyFile('scripts/launcher.cjs', 'dist/reins.cjs');
for (const [name, wasm] of Object.entries(grammars)) await writeFile(`dist/${name}.wasm`, wasm);

async function buildPlugin() {
  const { metafile, outputFiles } = await build({
    ...shipped,
    ...commonJs,
    entryPoints: ['src/plugin/main.ts'],
    external: ['obsidian', 'electron', '@codemirror/*', '@lezer/*'],
    supported: requireOnly,
    write: false,
  });
  // The store ships this file alone, so it carries the notices itself.
  const notices = licenceNotices(metafile).replaceAll('*/', '* /');
  await writeFile('main.js', `${outputFiles[0].text}/*!\n${notices}*/\n`);
}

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
    supported: requireOnly,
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
