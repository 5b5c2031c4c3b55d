import { phrase, type Language } from '../i18n/phrase';
import type { Catalog, Note } from './catalog';
import { FOLDERS } from './folders';
import { inertLine } from './inert';
import { writeSection } from './sections';
import { linkTo, noteText, slugOf, withProperties, type NoteEdit, type Origin } from './writing';

const MOST_LINKS = 100;

/** A module's note: the one that the vault has, or else where it is to be. */
export function modulePath(catalog: Catalog, module: string): string {
  return moduleNote(catalog, module)?.path ?? `${FOLDERS.modules}/${slugOf(module)}.md`;
}

export function moduleNote(catalog: Catalog, module: string): Note | undefined {
  return catalog.ofModule(module).find(({ facts }) => facts.kind === 'module');
}

/** The line by which a note points to its module's. */
export function moduleLink(catalog: Catalog, from: string, { module, language }: Origin): string | undefined {
  return (
    module && phrase('Module: ', '模块：')[language] + linkTo(from, modulePath(catalog, module), inertLine(module))
  );
}

/** Lists the module's decisions and pitfalls in its note. */
export function linksEdit(catalog: Catalog, module: string, language: Language): NoteEdit {
  const path = modulePath(catalog, module);
  const headings = { adr: phrase('Decisions', '决策'), pitfall: phrase('Pitfalls', '踩坑记录') };
  const lists = (['adr', 'pitfall'] as const).flatMap((kind) => {
    const notes = catalog.ofModule(module).filter((note) => note.facts.kind === kind && !catalog.isRetired(note));
    const lines = notes.slice(-MOST_LINKS).map((note) => `- ${linkTo(path, note.path, note.facts.title)}`);
    return lines.length > 0 ? [`## ${headings[kind][language]}`, lines.join('\n')] : [];
  });
  return { path, edit: (text = blankNote(module)) => writeSection(text, 'links', lists.join('\n\n')) };
}

/** Puts a model's summary in the module's note, with the commit and the files that it is true of. */
export function summaryEdit(
  catalog: Catalog,
  module: string,
  summary: string,
  { commit, files }: Pick<Origin, 'commit' | 'files'>,
): NoteEdit {
  return {
    path: modulePath(catalog, module),
    edit: (text = blankNote(module)) =>
      withProperties(writeSection(text, 'summary', noteText(summary)), { commit, files }),
  };
}

/** The summary's place is kept above the links. */
function blankNote(module: string): string {
  return withProperties(writeSection(`# ${inertLine(module)}\n`, 'summary', ''), { module });
}
