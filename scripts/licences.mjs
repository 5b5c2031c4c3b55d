import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';

/** Its grammars reach the bundles as embedded data, which esbuild does not list as an input. */
const EMBEDDED = ['node_modules/@vscode/tree-sitter-wasm', 'node_modules/globals'];

/** The licence of every package in a bundle, as text. */
export function licenceNotices({ inputs }) {
  const bundled = Object.keys(inputs).flatMap((file) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? []);
  const packagesByText = new Map();
  for (const folder of [...new Set([...bundled, ...EMBEDDED])].sort()) {
    const { name, version, license } = JSON.parse(readFileSync(path.join(folder, 'package.json'), 'utf8'));
    const files = readdirSync(folder).filter((file) => /^(licen[cs]e|notice|copying)/i.test(file));
    const text = files.map((file) => readFileSync(path.join(folder, file), 'utf8').trim()).join('\n\n') || license;
    packagesByText.set(text, new Set(packagesByText.get(text)).add(`${name} ${version}`));
  }
  const notices = [...packagesByText].map(([text, packages]) => `${[...packages].join(', ')}\n\n${text}\n`);
  return ['Reins bundles these packages, under their own licences.\n', ...notices].join(`\n${'-'.repeat(60)}\n\n`);
}
