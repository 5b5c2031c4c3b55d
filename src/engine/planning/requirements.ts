// A requirement is a numbered note that holds a goal and its amendments. The rows that serve it link to it.
import path from 'node:path';
import { phrase, type Language } from '../../i18n/phrase';
import { dayOf, timestamp } from '../../journal/time';
import type { Ledger } from '../../ledger/read';
import type { Task } from '../../ledger/task';
import { FOLDERS } from '../../memory/folders';
import { inertLine } from '../../memory/inert';
import { appendParagraph, writeSection } from '../../memory/sections';
import type { NoteSnapshot } from '../../memory/snapshot';
import { linkTo, noteText } from '../../memory/writing';
import { withLock } from '../../workspace/lock';
import { openLedger } from '../ledger/file';
import { editNote } from '../notes/file';
import { notesOf } from '../notes/notes';
import type { Project } from '../project';

const INDEX = `${FOLDERS.requirements}/index.md`;
const NOTE = new RegExp(`^${FOLDERS.requirements}/(R\\d+)\\.md$`);

export interface Requirement {
  /** Such as `R007`. */
  readonly id: string;
  /** As Markdown. */
  readonly title: string;
  /** The rows that link to it, in the ledger's order. */
  readonly tasks: readonly Task[];
}

export function requirementsIn({ notes }: NoteSnapshot, ledger: Ledger): Requirement[] {
  const linking = [...ledger.archived, ...ledger.tasks].filter(({ links }) => links.length > 0);
  const requirements = Object.entries(notes).flatMap(([file, text]) => {
    const id = NOTE.exec(file)?.[1];
    if (!id) return [];
    const title = /^# +(?:R\d+ +)?(.*)/m.exec(text)?.[1]?.trim() ?? '';
    return [
      { id, title, tasks: linking.filter(({ links }) => links.some((link) => path.basename(link, '.md') === id)) },
    ];
  });
  return requirements.sort((a, b) => numberOf(a.id) - numberOf(b.id));
}

/** What a row's description holds, so that its agents are shown the requirement as it stands. */
export function linkToRequirement(id: string): string {
  return `[[${FOLDERS.requirements}/${id}]]`;
}

/** Gives the new requirement's id. A number that the index or a row still shows is never given again. */
export function addRequirement(project: Project, title: string, goal: string): Promise<string> {
  return withLock(path.join(project.repository.stateDir, 'requirements.lock'), async () => {
    const [{ notes }, { text }] = await Promise.all([notesOf(project), openLedger(project).read()]);
    const links = text.match(new RegExp(`${FOLDERS.requirements}/R\\d+`, 'g')) ?? [];
    const taken = [
      ...Object.keys(notes).filter((file) => NOTE.test(file)),
      ...links,
      ...(notes[INDEX]?.match(/\bR\d+/g) ?? []),
    ];
    const id = `R${String(Math.max(0, ...taken.map(numberOf)) + 1).padStart(3, '0')}`;
    await editNote(project, noteOf(id), (note = '') =>
      appendParagraph(note, `# ${id} ${inertLine(title)}\n\n${noteText(goal)}`),
    );
    return id;
  });
}

export function amendRequirement(project: Project, id: string, change: string, language: Language): Promise<void> {
  const date = dayOf(timestamp());
  const heading = phrase(`## Amended on ${date}`, `## ${date} 修订`)[language];
  return editNote(project, noteOf(id), (note = '') => appendParagraph(note, `${heading}\n\n${noteText(change)}`));
}

/** Lists the requirements in the index, around whatever the user has written there. Their status is the ledger's to say. */
export async function updateIndex(project: Project): Promise<void> {
  const [notes, ledger] = await Promise.all([notesOf(project), openLedger(project).read()]);
  const lines = requirementsIn(notes, ledger).map(({ id, title, tasks }) => {
    const rows = tasks.length > 0 ? ` (${inertLine(tasks.map((task) => task.id).join(', '))})` : '';
    return `- ${linkTo(INDEX, noteOf(id), id)} ${title}${rows}`;
  });
  const heading = phrase('# Requirements\n', '# 需求\n')[ledger.language];
  await editNote(project, INDEX, (note = heading) => writeSection(note, 'requirements', lines.join('\n')));
}

function noteOf(id: string): string {
  return `${FOLDERS.requirements}/${id}.md`;
}

function numberOf(name: string): number {
  return Number(/R(\d+)/.exec(name)?.[1]);
}
