import { phrase, type Phrase } from '../i18n/phrase';
import type { Catalog, Note } from '../memory/catalog';
import { englishFor } from '../memory/glossary';
import { linksOf, type NoteKind } from '../memory/note';
import { best, relative } from '../memory/search';
import { hashesOf } from '../memory/terms';
import type { TaskBrief } from './brief';
import type { RankedFile } from './rank';
import { hasWords, taskQuery, taskSpellings, taskText } from './task-words';

export interface PickedNote {
  readonly note: Note;
  /** About 1 for a good reason, and more for several. */
  readonly strength: number;
  readonly why: Phrase;
}

const MOST_OF_KIND: Record<NoteKind, number> = { adr: 6, pitfall: 6, module: 2, note: 2 };
const MOST_PROJECT_WIDE = 6;
const CANDIDATES = 40;
/** Of the best match's score. */
const LEAST_MATCH = 0.45;
/** Of the words in the task's title or the note's, which the other text must have. */
const LEAST_OVERLAP = { noteTitle: 0.25, heading: 0.6, taskTitle: 0.4 };
/** The files whose notes are shown: the first few, and any other that is this likely. */
const LEADING_FILES = 5;
const LEAST_FILE_SHARE = 0.03;
/** Words that any task may have, and so tie it to no note. */
const EMPTY_WORDS =
  'add fix make use update change implement support new module feature task bug file code 文件 代码 添加 新增 增加 修复 修改 实现 支持 模块 功能 任务 问题 使用';

/** The notes that the task's own words lead to. They come before the files, which they help to find. */
export function notesOnSubject(catalog: Catalog, task: TaskBrief): PickedNote[] {
  const text = taskText(task);
  const linked = new Set(linksOf(text).map((link) => catalog.resolve(link)));
  const ofModule = new Set(catalog.ofModule(task.module ?? task.title));
  const builtOn = new Set(task.dependencies.map(({ id }) => id));
  const picked = matchingNotes(catalog, task);
  for (const note of catalog.notes) {
    if (note.isWhole && (linked.has(note.path) || text.includes(note.path))) {
      picked.push({ note, strength: 2, why: phrase('the task links to it', '任务链接了它') });
    } else if (note.facts.task && builtOn.has(note.facts.task)) {
      picked.push({ note, strength: 0.7, why: phrase('from a task that this one builds on', '来自前置任务') });
    } else if (ofModule.has(note)) {
      const strength = note.facts.kind === 'module' ? 2 : 0.6;
      picked.push({ note, strength, why: phrase("about the task's module", '关于任务的模块') });
    }
  }
  return merged(picked.filter(({ note }) => !catalog.isRetired(note)));
}

/** The notes to show, best first: those on the subject or on the likely files, what they link to, and project-wide ADRs. */
export function pickNotes(
  catalog: Catalog,
  task: TaskBrief,
  onSubject: readonly PickedNote[],
  files: readonly RankedFile[],
): PickedNote[] {
  // The text of a note that the ledger's row links to is in the task already.
  const isNew = ({ note }: PickedNote): boolean => !catalog.isRetired(note) && !isQuotedIn(task.description, note);
  const direct = merged([...onSubject, ...notesOnFiles(catalog, files)]);
  const all = merged([...direct, ...linkedFrom(catalog, direct.slice(0, 3))]).filter(isNew);
  const counts: Record<NoteKind, number> = { adr: 0, pitfall: 0, module: 0, note: 0 };
  const relevant = all.filter(({ note }) => ++counts[note.facts.kind] <= MOST_OF_KIND[note.facts.kind]);
  return merged([...relevant, ...projectWide(catalog).filter(isNew)]);
}

function matchingNotes(catalog: Catalog, task: TaskBrief): PickedNote[] {
  const scores = relative(catalog.scores(taskQuery(task)));
  const empty = new Set(hashesOf(EMPTY_WORDS));
  const wordsIn = (text: string): Set<number> => new Set(hashesOf(`${text} ${englishFor(text)}`));
  const spellings = taskSpellings(task);
  const taskWords = new Set(spellings.keys());
  const overlap = (title: string, found: ReadonlySet<number>): number => {
    const shareFound = (words: number[]): number =>
      words.filter((word) => found.has(word)).length / (words.length || 1);
    const forms = [title, englishFor(title)].map((each) => hashesOf(each).filter((word) => !empty.has(word)));
    return Math.max(...forms.map(shareFound));
  };
  return best(scores, CANDIDATES, LEAST_MATCH).flatMap((at) => {
    const note = catalog.notes[at] as Note;
    const [inTitle, inText] = [wordsIn(note.facts.title), wordsIn(note.text)];
    // The heading of a section in an ordinary page is a word or two, and one of them is easily met by chance.
    const leastOfTitle = note.facts.kind === 'note' && !note.isWhole ? LEAST_OVERLAP.heading : LEAST_OVERLAP.noteTitle;
    const isClose =
      overlap(note.facts.title, taskWords) >= leastOfTitle || overlap(task.title, inText) >= LEAST_OVERLAP.taskTitle;
    const shared = [...new Set([...inTitle, ...inText])].filter((word) => !empty.has(word));
    const why = hasWords(shared.flatMap((word) => spellings.get(word) ?? []));
    return isClose ? { note, strength: scores[at] ?? 0, why } : [];
  });
}

function notesOnFiles(catalog: Catalog, files: readonly RankedFile[]): PickedNote[] {
  const likely = new Map<string, RankedFile>();
  for (const file of files.filter(({ share }, rank) => share >= LEAST_FILE_SHARE || rank < LEADING_FILES).reverse()) {
    const parts = file.path.split('/');
    parts.forEach((_, depth) => likely.set(parts.slice(0, depth + 1).join('/'), file));
  }
  return catalog.notes.flatMap((note) => {
    const file = likely.get(note.facts.files.find((path) => likely.has(path)) ?? '');
    if (!file) return [];
    return { note, strength: 0.5 + Math.sqrt(file.share) / 2, why: phrase(`about ${file.path}`, `关于 ${file.path}`) };
  });
}

/** A module's note links to all that was learned there, which is no reason to show it all. */
function linkedFrom(catalog: Catalog, sources: readonly PickedNote[]): PickedNote[] {
  return sources.flatMap(({ note: source }) => {
    const paths = new Set(
      source.facts.kind === 'module' ? [] : source.facts.links.map((link) => catalog.resolve(link)),
    );
    if (paths.size === 0) return [];
    const why = phrase(`linked from ${source.path}`, `${source.path} 链接了它`);
    return catalog.notes
      .filter((note) => note.isWhole && paths.has(note.path))
      .map((note) => ({ note, strength: 0.3, why }));
  });
}

/** An accepted decision that names no file or module binds every task. Of many, the latest are shown. */
function projectWide(catalog: Catalog): PickedNote[] {
  const binds = ({ facts }: Note): boolean =>
    facts.kind === 'adr' && !facts.status && (facts.projectWide || (!facts.module && facts.files.length === 0));
  const why = phrase('a decision for the whole project', '适用于整个项目的决策');
  return catalog.notes
    .filter((note) => binds(note) && !catalog.isRetired(note))
    .sort(
      (a, b) =>
        Number(a.facts.projectWide ?? false) - Number(b.facts.projectWide ?? false) || a.path.localeCompare(b.path),
    )
    .slice(-MOST_PROJECT_WIDE)
    .map((note) => ({ note, strength: 1, why }));
}

function isQuotedIn(description: string | undefined, { text }: Note): boolean {
  return description?.includes(text.trim().slice(-200).replaceAll('\r\n', '\n')) ?? false;
}

/** One entry for each note, with its strongest reason and the strength of them all. */
function merged(picked: readonly PickedNote[]): PickedNote[] {
  const byStrength = (a: PickedNote, b: PickedNote): number => b.strength - a.strength;
  const byNote = new Map<Note, PickedNote>();
  for (const pick of picked.toSorted(byStrength)) {
    const stronger = byNote.get(pick.note);
    byNote.set(pick.note, stronger ? { ...stronger, strength: stronger.strength + pick.strength } : pick);
  }
  return [...byNote.values()].sort(byStrength);
}
