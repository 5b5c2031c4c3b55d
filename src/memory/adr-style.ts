import { posix } from 'node:path';
import { groupBy } from '../common/group-by';
import { phrase, type Language, type Phrase } from '../i18n/phrase';
import { FOLDERS } from './folders';
import { isInAdrFolder, isIndexNote, kindOf } from './note';
import { isInVault, type NoteSnapshot } from './snapshot';

type Part = 'status' | 'context' | 'decision' | 'consequences';

/** How a vault writes its ADRs, as its latest one shows. */
export interface AdrStyle {
  readonly folder: string;
  /** The note that lists them. */
  readonly index: string;
  readonly nextNumber: number;
  fileName(number: number, slug: string): string;
  heading(number: number, title: string): string;
  /** With their `#`s. There is no status heading where the vault keeps the status in front matter alone. */
  readonly parts: Readonly<Record<Exclude<Part, 'status'>, string>> & { readonly status?: string };
}

const NUMBERED = /^(adr[-_ ]?)?(?!\d{4}-\d\d-\d\d|\d{8})(\d+)([-_. ]*)/i;
/** What stands before an ADR's title: `7. `, `ADR-0007: `. */
const HEADING_NUMBER = /^(\[?adr[-_ ]?)?(\d+)(\]?\s*[-–—.:：、]\s*|\]?\s+)/i;

const PARTS: Record<Part, { readonly pattern: RegExp; readonly name: Phrase }> = {
  status: { pattern: /^#+ +(?:status|[状狀][态態])\s*$/im, name: phrase('Status', '状态') },
  context: { pattern: /^##+ +(?:context|background|背景|上下文).*/im, name: phrase('Context', '背景') },
  decision: {
    pattern: /^##+ +(?:decision(?: outcome)?|[决決][策定](?:[内內]容|[结結]果)?)\s*$/im,
    name: phrase('Decision', '决策'),
  },
  consequences: { pattern: /^##+ +(?:consequences|[后後]果|影[响響]).*/im, name: phrase('Consequences', '影响') },
};

export function adrStyleOf({ notes }: NoteSnapshot, language: Language): AdrStyle {
  const inAdrFolders = Object.keys(notes).filter(isInAdrFolder);
  const folders = groupBy(inAdrFolders.filter(isInVault), (path) => posix.dirname(path));
  const [folder = FOLDERS.adr, paths = []] =
    [...folders].sort(([a, inA], [b, inB]) => inB.length - inA.length || a.length - b.length)[0] ?? [];
  const numberOf = (path: string): number => adrNumberOf(path) ?? 0;
  // ADRs beside the vault are never written to, but their series goes on.
  const series = inAdrFolders
    .filter((path) => (path.startsWith(`${folder}/`) || !isInVault(path)) && numberOf(path) > 0)
    .sort((a, b) => numberOf(b) - numberOf(a));
  const latest = series.find((path) => kindOf(path) === 'adr');
  const text = notes[latest ?? ''];

  const [, filePrefix = '', fileDigits = '0001', fileGap = '-'] =
    NUMBERED.exec(posix.basename(latest ?? '', '.md')) ?? [];
  const title = text === undefined ? '0001. ' : (/^# +(.+)/m.exec(text)?.[1] ?? '');
  const [, headingPrefix = '', headingDigits, headingGap = ''] = HEADING_NUMBER.exec(title) ?? [];
  const found = (part: Part): string | undefined => PARTS[part].pattern.exec(text ?? '')?.[0].trim();
  const headingOf = (part: Part): string => found(part) ?? `## ${PARTS[part].name[language]}`;
  return {
    folder,
    index: paths.find(isIndexNote) ?? `${folder}/index.md`,
    nextNumber: numberOf(series[0] ?? '') + 1,
    fileName: (number, slug) => `${filePrefix}${paddedLike(fileDigits, number)}${fileGap || '-'}${slug}.md`,
    heading: (number, name) =>
      headingDigits ? `${headingPrefix}${paddedLike(headingDigits, number)}${headingGap}${name}` : name,
    parts: {
      status: found('status'),
      context: headingOf('context'),
      decision: headingOf('decision'),
      consequences: headingOf('consequences'),
    },
  };
}

/** The number that an ADR's file name starts with. A date is not one. */
export function adrNumberOf(path: string): number | undefined {
  const digits = NUMBERED.exec(posix.basename(path))?.[2];
  return digits === undefined ? undefined : Number(digits);
}

/** An ADR's heading without its own number. */
export function bareTitle(path: string, heading: string): string {
  const [numbering = '', , digits] = HEADING_NUMBER.exec(heading) ?? [];
  return Number(digits) === adrNumberOf(path) ? heading.slice(numbering.length) : heading;
}

function paddedLike(digits: string, number: number): string {
  return String(number).padStart(digits.length, '0');
}
