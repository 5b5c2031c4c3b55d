// `npm version` runs this, to keep Obsidian's two files in step with package.json.
import { readFileSync, writeFileSync } from 'node:fs';

const read = (file) => JSON.parse(readFileSync(file, 'utf8'));
const write = (file, value) => writeFileSync(file, `${JSON.stringify(value, null, 2)}\n`);

const { version } = read('package.json');
const manifest = read('manifest.json');
write('manifest.json', { ...manifest, version });
write('versions.json', { ...read('versions.json'), [version]: manifest.minAppVersion });
