import { rm } from 'node:fs/promises';
import { build } from 'esbuild';
import { common, commonJs, esModule } from './bundling.mjs';

await rm('dist', { recursive: true, force: true });

await Promise.all([
  // Split into chunks, so that a command loads only the libraries it uses.
  build({
    ...common,
    ...esModule,
    entryPoints: { reins: 'src/cli/main.ts' },
    outdir: 'dist',
    splitting: true,
    minify: true,
  }),
  build({
    ...common,
    ...commonJs,
    entryPoints: ['src/plugin/main.ts'],
    outfile: 'main.js',
    external: ['obsidian', 'electron', '@codemirror/*', '@lezer/*'],
    // Obsidian's renderer cannot import() Node's own modules.
    supported: { 'dynamic-import': false },
    minify: true,
  }),
]);
