import path from 'node:path';
import { CONVENTIONS_NOTE, FOLDERS } from '../memory/folders';
import { isCodeFile } from '../syntax/file-kinds';
import { archiveFileOf } from './ledger/archive-file';
import { SETTINGS_NOTE, type Project } from './project';

/** Globs, from the repository's root, that no change may touch. A plugin in Obsidian's config would run as code. */
export function protectedPaths(project: Project): string[] {
  const { docs, host, ledgerFile } = project;
  const folders = [path.join(docs, FOLDERS.skills), ...(host.configFolder ? [host.configFolder] : [])];
  return [
    '**/.obsidian/**',
    ...globsOf(project, [ledgerFile, archiveFileOf(ledgerFile), path.join(docs, SETTINGS_NOTE)], folders),
  ];
}

/** Globs for the ledger and the notes. A commit that touches nothing else spoils no passed gate. */
export function notePaths(project: Project): string[] {
  const { docs, ledgerFile } = project;
  const files = [
    ledgerFile,
    archiveFileOf(ledgerFile),
    path.join(docs, SETTINGS_NOTE),
    path.join(docs, CONVENTIONS_NOTE),
    // Code must not get past the checks by being called the ledger.
  ].filter((file) => !isCodeFile(file));
  const folders = Object.values(FOLDERS).map((folder) => path.join(docs, folder));
  // Where the vault is the repository's root, a folder such as `modules` may hold code too.
  return ['**/.obsidian/**', ...globsOf(project, files, folders, '**/*.md')];
}

function globsOf({ repository }: Project, files: string[], folders: string[], within = '**'): string[] {
  const literal = (file: string): string[] => {
    const parts = path.relative(repository.root, file).split(path.sep);
    return parts[0] === '..' ? [] : [parts.join('/').replace(/[*?[\]{}()!+@|]/g, '\\$&')];
  };
  return [...files.flatMap(literal), ...folders.flatMap(literal).map((folder) => `${folder}/${within}`)];
}
