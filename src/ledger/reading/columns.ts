import { visibleText } from '../markdown/cell-text';
import type { Table } from '../markdown/tables';
import { fold, hasChinese, keysByScript, wordKey } from '../vocabulary/fold';
import {
  DEPENDENCY_HEADER_FILLERS,
  HEADER_ENDINGS,
  HEADER_SHAPES,
  SERIAL_HEADERS,
  type Column,
} from '../vocabulary/headers';
import type { KnownStatus } from '../vocabulary/statuses';
import { abbreviated, keyOf, keysOf, saysNothing, type Vocabulary } from '../vocabulary/vocabulary';
import { idParts, isIdLike, splitLeadingId } from './ids';
import { LEADING_MARK, markIn, statusInWords, statusOfMark } from './status';

/** Each meaning's place in a row, from 0. Where the title's cell starts with the id, both have the same place. */
export type Columns = Partial<Record<Column, number>>;

export interface DependencyLayout {
  /** A table may have both "Depends on" and "Blocked by". */
  readonly dependencyPlaces: readonly number[];
  /** The columns that name the rows that wait for this one. */
  readonly blockingPlaces: readonly number[];
  /** The cells of free text. A header such as "Notes / deps" is about dependencies, among other things. */
  readonly remarkPlaces: readonly { readonly place: number; readonly isAboutDependencies: boolean }[];
  /** What the table calls its numbered rows, such as "Phase". */
  readonly rowNoun?: RegExp;
}

export interface TaskTable extends Table, DependencyLayout {
  readonly columns: Columns;
  /** The status that its heading gives, as "In progress" does. */
  readonly sectionStatus?: KnownStatus;
  /** The same for tables with the same headers. */
  readonly signature: string;
}

interface Candidate {
  readonly place: number;
  readonly header: string;
  readonly meaning?: Column;
  /** Lower is better. */
  readonly rank: number;
  /** The first cells that say something. */
  readonly values: readonly string[];
}

const SAMPLED_ROWS = 60;
const RANK_OF_A_GUESS = 10_000;
const DECIDED_BY_CELLS: readonly Column[] = ['id', 'title', 'status', 'done'];
/** What is an id only where a column is full of such: `B`, `IV`, `US 1.2`. */
const LETTERED_ID = /^(?:[A-Z]|[IVX]+|[A-Z]{1,3} \d[\d.]*)$/;
const PERSON_HEADER = /(?:[人者员方]|开发|\bby|writer|operator)$|谁|who/;
const MAY_SERVE_AS_TITLE: readonly Column[] = ['module', 'description', 'notes'];

/** The headers say what the columns mean; where they are ambiguous or unknown, the cells decide. */
export function findColumns(table: Table, vocabulary: Vocabulary): Columns {
  const sample = table.rows
    .slice(0, SAMPLED_ROWS)
    .filter(({ cells }) => cells.filter((cell) => cell.trim()).length > 1);
  const candidates = table.header.cells.map((cell, place): Candidate => {
    const header = visibleText(cell);
    const values = sample.map(({ cells }) => visibleText(cells[place] ?? '')).filter((text) => !saysNothing(text));
    return { place, header, values, ...meaningOf(header, vocabulary) };
  });
  const ranked = candidates.toSorted((a, b) => a.rank - b.rank);
  const status = statusColumn(ranked, vocabulary);
  const others = ranked.filter((candidate) => candidate !== status);
  const id = idColumn(others);
  const title = titleColumn(others, id);
  const details = others.filter((other) => other !== id && other !== title);

  const columns: Columns = {};
  const assign = (column: Column, candidate: Candidate | undefined): void => {
    if (candidate) columns[column] ??= candidate.place;
  };
  assign(status?.meaning === 'done' ? 'done' : 'status', status);
  assign('id', id ?? (title && startWithIds(title.values) ? title : undefined));
  assign('title', title);
  for (const detail of details)
    if (detail.meaning && !DECIDED_BY_CELLS.includes(detail.meaning)) assign(detail.meaning, detail);
  const unnamedOwner = details.find((detail) => holdsOwners(detail, vocabulary));
  assign('owner', unnamedOwner);
  if (title?.meaning && MAY_SERVE_AS_TITLE.includes(title.meaning)) assign(title.meaning, title);
  return columns;
}

/** False where a heading, or a mark beside the name, gives each row's status. */
export function hasStatusColumn({ columns }: Pick<TaskTable, 'columns'>): boolean {
  return columns.status !== undefined || columns.done !== undefined;
}

/** A header may be in two languages, or have a remark: "状态 / Status", "Depends on (ids)". */
export function meaningOf(header: string, { headers }: Vocabulary): { meaning?: Column; rank: number } {
  const text = fold(header).trim();
  if (/^(?:#|№|§)$/.test(text)) return { meaning: 'id', rank: RANK_OF_A_GUESS - 1 };
  const [whole, parts] = [keyOf(text.replace(/ ?#$/, 'no')), text.split(/[()/&\n,、]| and /)];
  const shortened = whole.replace(DEPENDENCY_HEADER_FILLERS, '');
  const keys = [
    whole,
    ...(headers.get(shortened) === 'dependsOn' ? [shortened] : []),
    ...parts.map(wordKey),
    // In "Bug状态", the Chinese word is the noun.
    ...keysByScript(text).toSorted((a, b) => Number(hasChinese(b)) - Number(hasChinese(a))),
    whole.replace(/s$/, ''),
  ];
  const key = keys.find((candidate) => headers.has(candidate));
  if (key) return { meaning: headers.get(key), rank: [...headers.keys()].indexOf(key) };
  const inFull = abbreviated(text, headers);
  if (inFull) return { meaning: inFull, rank: RANK_OF_A_GUESS };
  if (wordKey(text) === '' && statusOfMark(markIn(text) ?? '') === 'done') return { meaning: 'done', rank: 0 };

  const endsWith = (ending: string): boolean =>
    new RegExp(`(?:^|[^a-z])${ending.trim()}$`).test(parts[0]?.trim() ?? '');
  const meaning = (Object.keys(HEADER_ENDINGS) as Column[]).find((name) =>
    HEADER_ENDINGS[name]?.split(',').some(endsWith),
  );
  return { meaning: HEADER_SHAPES.find(([, shape]) => shape.test(whole))?.[0] ?? meaning, rank: RANK_OF_A_GUESS };
}

function statusColumn(ranked: readonly Candidate[], vocabulary: Vocabulary): Candidate | undefined {
  const inWords = (text: string): boolean => statusInWords(text, vocabulary) !== undefined;
  const isStatus = (text: string): boolean => inWords(text) || markIn(text) !== undefined;
  const named = ranked.filter(({ meaning }) => meaning === 'status');
  const unnamed = ranked.filter(({ meaning }) => meaning === undefined);
  return (
    named.find(({ values }) => most(values, isStatus)) ??
    named[0] ??
    ranked.find(({ meaning, values }) => meaning === 'done' && !most(values, (text) => /^\d[^%]*$/.test(text))) ??
    unnamed.find(({ values }) => most(values, (text) => vocabulary.statuses.has(keyOf(text)))) ??
    unnamed.find(({ header, values }) => wordKey(header) === '' && most(values, isStatus)) ??
    unnamed.find(({ values }) => most(values, (text) => !text.includes('%') && inWords(text))) ??
    unnamed.find(({ values }) => most(values, (text) => LEADING_MARK.test(text)) && values.some(isMarkedOpen))
  );
}

/** A table of features has ticks and crosses too, but only tasks are marked as yet to do or under way. */
function isMarkedOpen(text: string): boolean {
  return ['todo', 'running'].includes(statusOfMark(markIn(text) ?? '') ?? '');
}

function idColumn(ranked: readonly Candidate[]): Candidate | undefined {
  const holdsIds = ({ values }: Candidate): boolean => most(values, (text) => isIdLike(text) || LETTERED_ID.test(text));
  const named = ranked.find(
    (candidate) => candidate.meaning === 'id' && (candidate.rank < RANK_OF_A_GUESS || candidate.place === 0),
  );
  const underTitle = ranked.find(
    (candidate) => candidate.meaning === 'title' && candidate.place <= 2 && holdsIds(candidate),
  );
  if (named) {
    const isSerial = wordKey(named.header) === '' || keysOf(SERIAL_HEADERS).has(wordKey(named.header));
    const hasBetter = isSerial && most(underTitle?.values ?? [], (text) => /^[a-z]/i.test(text));
    return hasBetter && most(named.values, (text) => /^\d+$/.test(text)) ? underTitle : named;
  }
  // A first column of kinds, such as "Story" and "Bug", may stand before the ids.
  const kinds = ranked.find(({ place, values }) => place === 0 && !areDistinct(values));
  const first = ranked.find(({ place, meaning, values }) =>
    kinds
      ? place === 1 && meaning === undefined && most(values, (text) => /^[a-z]+-\d+$/i.test(text))
      : place === 0 && [undefined, 'module', 'description'].includes(meaning),
  );
  const isDate = (text: string): boolean => /^\d{4}[-./]\d/.test(text);
  return (
    underTitle ??
    (first && holdsIds(first) && areDistinct(first.values) && !most(first.values, isDate) ? first : undefined)
  );
}

function titleColumn(ranked: readonly Candidate[], id: Candidate | undefined): Candidate | undefined {
  const others = ranked.filter((candidate) => candidate !== id);
  const isWordy = ({ values }: Candidate): boolean =>
    !most(values, (text) => isIdLike(text) || /^[\d\s./-]+$/.test(text));
  const meaning = (wanted: Column): Candidate | undefined =>
    others.find((candidate) => candidate.meaning === wanted && isWordy(candidate));
  const [description, module] = [meaning('description'), meaning('module')];
  const nextPlace = id ? id.place + 1 : Math.min(...others.map(({ place }) => place));
  const next = others.find(({ place, meaning }) => meaning === undefined && place === nextPlace);
  const withoutDescription =
    module ??
    (next && isWordy(next) && next.values.length > 0 ? next : undefined) ??
    others.find((candidate) => candidate.meaning === 'title') ??
    (id ? others.find(({ header }) => wordKey(header) === '说明') : undefined);
  return (
    meaning('title') ??
    (id && startWithIds(id.values) ? id : undefined) ??
    others.find((candidate) => !id && candidate === next && startWithIds(candidate.values)) ??
    (description && !wasAddedTo(withoutDescription, description) ? description : withoutDescription)
  );
}

/** A description that was added at the end of the row does not take the title's place. */
function wasAddedTo(title: Candidate | undefined, description: Candidate): boolean {
  if (!title) return false;
  const isMostlyBlank = description.values.length < title.values.length / 2;
  return isMostlyBlank || (description.place > title.place + 2 && areDistinct(title.values));
}

/** Under a header such as "Type", cells that say "agent" and "human" must still keep a person's rows from agents. */
function holdsOwners({ meaning, header, values }: Candidate, { owners }: Vocabulary): boolean {
  const kinds = values.map((text) => owners.get(keyOf(text)));
  const isOfReviewers = /review|verif|approv|report|author|created|[审验]|创建|提出/.test(fold(header));
  return (
    meaning === undefined &&
    !isOfReviewers &&
    kinds.some((kind) => kind && kind !== 'person') &&
    (most(values, (text) => owners.has(keyOf(text))) || kinds.includes('person') || PERSON_HEADER.test(fold(header)))
  );
}

/** Titles such as "S3 bucket" and "OAuth2 login" start with no ids: ids share a stem, or are punctuated. */
function startWithIds(values: readonly string[]): boolean {
  const ids = values.map((text) => splitLeadingId(text.replace(/^[^\w[【#\u3400-\u9FFF]+|^\[.?\] */, ''))?.id ?? '');
  const stems = ids.map((id) => idParts(id)?.stem);
  const sharesStem = (id: string): boolean => stems.filter((stem) => stem === idParts(id)?.stem).length > 1;
  return most(ids, (id) => id !== '' && (/[-.]|^[a-z]*0\d|^[a-z]?1$/i.test(id) || sharesStem(id)));
}

function areDistinct(values: readonly string[]): boolean {
  return new Set(values).size > values.length * 0.8;
}

function most(values: readonly string[], holds: (text: string) => boolean): boolean {
  return values.filter(holds).length > values.length / 2;
}
