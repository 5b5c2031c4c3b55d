import { readFile, realpath } from 'node:fs/promises';
import path from 'node:path';
import { unescape } from 'node:querystring';
import { isWithin, resolved } from '../../workspace/folders';
import { markdownFilesIn } from './search';

const MOST_NOTES = 5;
const MOST_CHARACTERS = 20_000;

/** The text of the Markdown notes that a row links to. A ledger may come from anyone, so none is read outside `folders`. */
export async function readLinkedNotes(
  links: readonly string[],
  ledgerFile: string,
  folders: readonly string[],
): Promise<string> {
  if (links.length === 0) return '';
  const roots = await Promise.all(folders.map((folder) => realpath(folder)));
  const own = await realpath(ledgerFile);
  const files = new Set<string>();
  for (const link of links.slice(0, MOST_NOTES)) {
    const file = await resolveLink(link, [path.dirname(ledgerFile), ...folders]);
    if (file?.endsWith('.md') && file !== own && roots.some((root) => isWithin(root, file))) files.add(file);
  }
  const texts = await Promise.all([...files].map((file) => readFile(file, 'utf8').catch(() => '')));
  return texts.map((text) => text.trim().slice(0, MOST_CHARACTERS)).join('\n\n');
}

/** From the ledger's folder, from each root, and then by its name anywhere in the vault, as Obsidian does. */
async function resolveLink(link: string, bases: readonly string[]): Promise<string | undefined> {
  const name = `${unescape(link).replace(/\.md$/, '')}.md`;

  for (const base of bases) {
    const file = await resolved(path.join(base, name));
    if (file) return file;
  }
  const ending = path.join(path.sep, name).toLowerCase();
  const found = (await markdownFilesIn(bases[1] ?? '')).find((file) => file.toLowerCase().endsWith(ending));
  return found && resolved(found);
}
