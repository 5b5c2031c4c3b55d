import { copyFile, mkdir, readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { id } from '../../manifest.json';
import { unlessMissing } from '../common/missing';

const PLUGIN_FILES = ['main.js', 'manifest.json', 'styles.css'];

/** Copies the plugin into a vault and lists it as enabled. Gives its folder. */
export async function installPlugin(vault: string, configFolder = '.obsidian'): Promise<string> {
  // The bundle's chunks all lie in dist/, and the plugin's files beside that.
  const packageRoot = path.join(import.meta.dirname, '..');
  const folder = path.join(vault, configFolder, 'plugins', id);
  await mkdir(folder, { recursive: true });
  for (const file of PLUGIN_FILES) await copyFile(path.join(packageRoot, file), path.join(folder, file));

  const list = path.join(vault, configFolder, 'community-plugins.json');
  const enabled = JSON.parse((await unlessMissing(readFile(list, 'utf8'))) || '[]') as string[];
  if (!enabled.includes(id)) await writeFile(list, JSON.stringify([...enabled, id], null, 2));
  return folder;
}
