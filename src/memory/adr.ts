import { posix } from 'node:path';
import { groupBy } from '../common/group-by';
import { phrase, type Language } from '../i18n/phrase';
import type { ReportedDecision } from '../journal/records';
import { dayOf, timestamp } from '../journal/time';
import { adrNumberOf, adrStyleOf, bareTitle, type AdrStyle } from './adr-style';
import type { Catalog, Note } from './catalog';
import { inertLine } from './inert';
import { moduleLink } from './modules';
import { linksOf } from './note';
import { readSection, writeSection } from './sections';
import { isInVault, type NoteSnapshot } from './snapshot';
import {
  isTitled,
  linkTo,
  noteText,
  plainTitle,
  slugOf,
  withProperties,
  type NoteEdit,
  type Origin,
  type Recording,
} from './writing';

const STATUS_WORDS = {
  proposed: phrase('Proposed', '提议中'),
  accepted: phrase('Accepted', '已接受'),
  retired: phrase('No longer holds', '已失效'),
};

/** Files a decision under the next number, or brings up to date the ADR that the same task filed under this title. */
export function recordDecision(
  snapshot: NoteSnapshot,
  catalog: Catalog,
  decision: ReportedDecision,
  origin: Origin,
): Recording {
  const style = adrStyleOf(snapshot, origin.language);
  const title = plainTitle(decision.title);
  const adrs = adrsOf(catalog);
  const filed = adrs.find((adr) => adr.facts.task === origin.task && hasTitle(adr, title));
  const path = filed?.path ?? `${style.folder}/${style.fileName(style.nextNumber, slugOf(title))}`;
  const note = { title, path };
  // An ADR that has landed, or that a person has settled, is theirs from then on.
  if (filed && filed.facts.status !== 'proposed') return { note, edits: [] };

  const heading = filed?.facts.title ?? style.heading(style.nextNumber, inertLine(title));
  const others = adrs.filter((adr) => adr !== filed);
  const replaced = decision.supersedes ? findAdr(others, decision.supersedes) : undefined;
  const body = [bodyOf(decision, { path, style, origin, replaced }), moduleLink(catalog, path, origin)].join('\n\n');
  const edit = (text = `# ${heading}\n`): string =>
    withProperties(writeSection(text, 'decision', body), {
      status: origin.commit ? 'accepted' : 'proposed',
      date: dayOf(timestamp()),
      task: origin.task,
      commit: origin.commit,
      module: origin.module,
      files: origin.files,
      // So that the old one also lapses where a person accepts this one by hand.
      supersedes: replaced && uniqueNumberOf(others, replaced),
    });
  // The old ADR goes first: once the new one is accepted, a repeat after a crash changes nothing.
  const isRetiring = replaced && origin.commit && isInVault(replaced.path);
  const retiring = isRetiring ? [retire(replaced, { path, heading }, origin.language)] : [];
  return { note, edits: [...retiring, { path, edit }] };
}

/** Lists, in the ADR folder's index, all that a person's own list there does not. */
export function indexEdit(snapshot: NoteSnapshot, catalog: Catalog, language: Language): NoteEdit {
  const { folder, index } = adrStyleOf(snapshot, language);
  const adrs = adrsOf(catalog)
    .filter(({ path }) => path.startsWith(`${folder}/`))
    .sort((a, b) => (adrNumberOf(a.path) ?? 0) - (adrNumberOf(b.path) ?? 0));
  const line = (adr: Note): string => {
    const status = catalog.isRetired(adr) ? 'retired' : (adr.facts.status ?? 'accepted');
    return `- ${linkTo(index, adr.path, adr.facts.title)} · ${STATUS_WORDS[status][language]}`;
  };
  const edit = (text = `# ${phrase('Architecture decisions', '架构决策')[language]}\n`): string => {
    const listed = new Set(linksOf(writeSection(text, 'index', '')).map((link) => catalog.resolve(link)));
    return writeSection(
      text,
      'index',
      adrs
        .filter(({ path }) => !listed.has(path))
        .map(line)
        .join('\n'),
    );
  };
  return { path: index, edit };
}

/** The paths of ADRs in one folder that share a number, such as `007` and `0007`. */
export function numberClashes(catalog: Catalog): string[][] {
  const numbered = adrsOf(catalog).flatMap(({ path }) => (adrNumberOf(path) === undefined ? [] : path));
  const groups = groupBy(numbered, (path) => `${posix.dirname(path)} ${adrNumberOf(path)}`);
  return [...groups.values()].filter((paths) => paths.length > 1);
}

export function adrsOf(catalog: Catalog): Note[] {
  return catalog.notes.filter(({ facts }) => facts.kind === 'adr');
}

function hasTitle({ path, facts }: Note, title: string): boolean {
  return isTitled(bareTitle(path, facts.title), title) || isTitled(facts.title, title);
}

/** By title, else by the number in a name such as `#7`, `ADR-0007` or a link. A number that two have names neither. */
export function findAdr(adrs: readonly Note[], name: string): Note | undefined {
  const number = adrNumberOf(name.replace(/^[#[]+/, ''));
  const numbered = number === undefined ? [] : adrs.filter(({ path }) => adrNumberOf(path) === number);
  return adrs.find((adr) => hasTitle(adr, name)) ?? (numbered.length === 1 ? numbered[0] : undefined);
}

function uniqueNumberOf(adrs: readonly Note[], { path }: Note): string | undefined {
  const number = adrNumberOf(path);
  return adrs.filter((adr) => adrNumberOf(adr.path) === number).length === 1 ? number?.toString() : undefined;
}

function bodyOf(
  decision: ReportedDecision,
  { path, style, origin, replaced }: { path: string; style: AdrStyle; origin: Origin; replaced?: Note },
): string {
  const { parts } = style;
  const { language } = origin;
  const status = STATUS_WORDS[origin.commit ? 'accepted' : 'proposed'][language];
  const paragraphs = [
    parts.status && `${parts.status}\n\n${status}`,
    replaced && phrase('Supersedes ', '取代 ')[language] + linkTo(path, replaced.path, replaced.facts.title),
    ...(['context', 'decision', 'consequences'] as const).flatMap((part) => [parts[part], noteText(decision[part])]),
  ];
  return paragraphs.filter(Boolean).join('\n\n');
}

/** A person's ADR gains a line at its end and is otherwise left as it is. */
function retire(old: Note, successor: { path: string; heading: string }, language: Language): NoteEdit {
  const link = linkTo(old.path, successor.path, successor.heading);
  const edit = (text = old.text): string => {
    const marked = writeSection(text, 'superseded', phrase(`Superseded by ${link}.`, `已被 ${link} 取代。`)[language]);
    return readSection(text, 'decision') === undefined ? marked : withProperties(marked, { status: 'superseded' });
  };
  return { path: old.path, edit };
}
