// Obsidian loads one file, and compiles it before its window can be used. In a flat bundle every module is compiled
// then. So the code is split into chunks, and each is wrapped in a function, which V8 only skims until it is called.
import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import { build } from 'esbuild';
import { asCommonJs, commonJs, shipped } from './bundling.mjs';
import { licenceNotices } from './licences.mjs';

export async function buildPlugin() {
  const { metafile, outputFiles } = await build({
    ...shipped,
    format: 'esm',
    entryPoints: ['src/plugin/main.ts'],
    outdir: '.',
    splitting: true,
    external: ['obsidian', 'electron', '@codemirror/*', '@lezer/*'],
    define: commonJs.define,
    write: false,
  });
  const chunks = await Promise.all(outputFiles.map(asFunction));
  // The store ships this file alone, so it carries the notices itself.
  const notices = licenceNotices(metafile).replaceAll('*/', '* /');
  const code = `module.exports = (${runChunks})({\n${chunks.join(',\n')}\n}, require);`;
  await writeFile('main.js', ['"use strict";', commonJs.banner.js, code, `/*!\n${notices}*/\n`].join('\n'));
}

async function asFunction(chunk) {
  const { platform, target, charset } = shipped;
  const code = await asCommonJs(chunk.text, { platform, target, charset });
  return `"./${path.basename(chunk.path)}"(require, module) {${code}}`;
}

/** Its source goes into main.js. */
function runChunks(chunks, requireFromApp) {
  const modules = {};
  function require(name) {
    if (!chunks[name]) return requireFromApp(name);
    if (!modules[name]) chunks[name](require, (modules[name] = {}));
    return modules[name].exports;
  }
  return require('./main.js');
}
