import { phrase } from '../i18n/phrase';
import type { ReportedPitfall } from '../journal/records';
import { dayOf, timestamp } from '../journal/time';
import type { Catalog, Note } from './catalog';
import { FOLDERS } from './folders';
import { inertLine } from './inert';
import { moduleLink } from './modules';
import { isFolderNote, isPitfallLog, readNoteFacts } from './note';
import { best } from './search';
import { readSection, writeSection } from './sections';
import type { NoteSnapshot } from './snapshot';
import { queryOf } from './terms';
import { likeness, nameKey, wordsOf } from './words';
import {
  isTitled,
  noteText,
  plainTitle,
  slugOf,
  withProperties,
  type NoteEdit,
  type Origin,
  type Recording,
} from './writing';

const PARTS = { symptom: phrase('Symptom', '现象'), cause: phrase('Cause', '原因'), fix: phrase('Fix', '解决') };
type Part = keyof typeof PARTS;
const PART_NAMES = Object.keys(PARTS) as Part[];

const CANDIDATES = 10;
/** A repeat has a title this alike, and this share of its symptom's and cause's words is in the note. */
const REPEAT = { title: 0.4, words: 0.7 };
/** With a title less alike, nearly all of them must be there, and they must be enough to mean something. */
const RETITLED = { words: 0.9, fewest: 6 };

/** Adds the pitfall to the note that already tells of it, or files a new one. */
export function recordPitfall(
  snapshot: NoteSnapshot,
  catalog: Catalog,
  reported: ReportedPitfall,
  origin: Origin,
): Recording {
  const told = { ...reported, title: plainTitle(reported.title) };
  // The task's files stand in where it names none, and do not make it another pitfall.
  const known = findKnown(catalog, told);
  const pitfall = { ...told, files: told.files.length > 0 ? told.files : origin.files };
  const edit = known
    ? joinNote(known, pitfall, origin)
    : newNote(catalog, freePath(snapshot, pitfall.title), pitfall, origin);
  return { note: { title: pitfall.title, path: edit.path }, edits: [edit] };
}

function findKnown(catalog: Catalog, pitfall: ReportedPitfall): Note | undefined {
  const story = `${pitfall.symptom}\n${pitfall.cause}`;
  const isPitfall = (note: Note | undefined): boolean => note?.facts.kind === 'pitfall';
  const scores = catalog.scores(
    queryOf([
      [pitfall.title, 2],
      [story, 1],
    ]),
  );
  const pitfallScores = scores.map((score, at) => (isPitfall(catalog.notes[at]) ? score : 0));
  const candidates = best(pitfallScores, CANDIDATES).map((at) => catalog.notes[at] as Note);

  const words = [...new Set(wordsOf(story))];
  const tellsTheSame = (note: Note): boolean => {
    const known = new Set(wordsOf(note.text));
    const share = words.filter((word) => known.has(word)).length / words.length;
    const isElsewhere = note.facts.files.length > 0 && pitfall.files.length > 0 && !sharesFile(note, pitfall);
    if (share >= RETITLED.words && words.length >= RETITLED.fewest && !isElsewhere) return true;
    return share >= REPEAT.words && likeness(note.facts.title, pitfall.title) >= REPEAT.title && !isElsewhere;
  };
  const isSameTitle = (note: Note): boolean => isPitfall(note) && isTitled(note.facts.title, pitfall.title);
  // A title with no word in it, such as a single letter, scores nothing.
  const titled = (wordsOf(pitfall.title).length > 0 ? candidates : catalog.notes).find(isSameTitle);
  return titled ?? candidates.find(tellsTheSame);
}

function sharesFile({ facts }: Note, { files }: ReportedPitfall): boolean {
  return facts.files.some((known) => files.some((file) => file === known || file.startsWith(`${known}/`)));
}

function freePath({ notes }: NoteSnapshot, title: string): string {
  const taken = new Set(Object.keys(notes).map((path) => path.toLowerCase()));
  for (let copy = 1; ; copy++) {
    const path = `${FOLDERS.pitfalls}/${slugOf(title)}${copy === 1 ? '' : `-${copy}`}.md`;
    if (!taken.has(path) && !isFolderNote(path)) return path;
  }
}

function newNote(catalog: Catalog, path: string, pitfall: ReportedPitfall, origin: Origin): NoteEdit {
  const { task, commit, module, language } = origin;
  const told = PART_NAMES.filter((part) => pitfall[part].trim());
  const parts = told.flatMap((part) => [`## ${PARTS[part][language]}`, noteText(pitfall[part])]);
  const body = [...parts, moduleLink(catalog, path, origin)].filter(Boolean).join('\n\n');
  const properties = { date: dayOf(timestamp()), task, commit, module, files: pitfall.files };
  return {
    path,
    edit: (text = `# ${inertLine(pitfall.title)}\n`) => withProperties(writeSection(text, 'pitfall', body), properties),
  };
}

/** Says which task met it again, with whatever that task told that the note does not. */
function joinNote(known: Note, pitfall: ReportedPitfall, { task, commit, language }: Origin): NoteEdit {
  const isLog = isPitfallLog(known.path);
  const seenAgain = phrase(`Seen again in ${inertLine(task)}`, `在 ${inertLine(task)} 中再次遇到`)[language];
  const heading = `### ${isLog ? `${inertLine(pitfall.title)} · ` : ''}${seenAgain}`;

  const edit = (text = known.text): string => {
    const facts = readNoteFacts(known.path, text);
    const [repeats = '', said] = [readSection(text, 'repeats'), nameKey(text)];
    const news = PART_NAMES.filter((part) => !said.includes(nameKey(noteText(pitfall[part]))));
    const isCounted = facts.task === task || repeats.split('\n').includes(heading);
    const added = news.flatMap((part) => [`**${PARTS[part][language]}**`, noteText(pitfall[part])]);
    const joined =
      isCounted && added.length === 0 ? text : writeSection(text, 'repeats', [repeats, heading, ...added].join('\n\n'));
    // Meeting it again shows that the note is still true at this commit.
    return isLog ? joined : withProperties(joined, { commit, files: [...new Set([...facts.files, ...pitfall.files])] });
  };
  return { path: known.path, edit };
}
