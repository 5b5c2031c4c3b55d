// Usage: npm run bench [NAME [ARGUMENT...]], where NAME is a bench/NAME.bench.ts.
// With no name, all run that need no repositories to be named. docs/performance.md has the method.
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { build } from 'esbuild';
import { common, esModule } from './bundling.mjs';

const NEED_REPOSITORIES = ['replay', 'retrieval'];

const [wanted, ...rest] = process.argv.slice(2);
const all = readdirSync('bench').flatMap((file) => /^(.+)\.bench\.ts$/.exec(file)?.[1] ?? []);

for (const name of wanted ? [wanted] : all.filter((name) => !NEED_REPOSITORIES.includes(name))) {
  const outfile = `.cache/bench/${name}.mjs`;
  const external = ['playwright-core', 'esbuild', 'jsdom'];
  await build({ ...common, ...esModule, entryPoints: [`bench/${name}.bench.ts`], outfile, external });
  console.log(`\n## ${name}\n`);
  if (spawnSync(process.execPath, [outfile, ...rest], { stdio: 'inherit' }).status !== 0) process.exitCode = 1;
}
