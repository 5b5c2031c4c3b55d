import { changedSinceNoted } from '../../context/staleness';
import { phrase, type Phrase } from '../../i18n/phrase';
import { numberClashes } from '../../memory/adr';
import { catalogOf, type Note } from '../../memory/catalog';
import type { NoteSnapshot } from '../../memory/snapshot';
import type { Repository } from '../../workspace/repository';

export interface NoteNotice {
  readonly kind: 'stale-note' | 'adr-clash';
  readonly message: Phrase;
}

export interface NoteProblem extends NoteNotice {
  /** From the docs folder. */
  readonly path: string;
  /** For a stale note, those of its files that have changed. */
  readonly files: readonly string[];
}

const FILES_NAMED = 3;
const NOTICES = 5;

/** With no tip, nothing is stale. */
export async function problemsOf(repository: Repository, notes: NoteSnapshot, tip?: string): Promise<NoteProblem[]> {
  const catalog = await catalogOf(notes, repository.stateDir);
  const dated = catalog.notes.filter((note) => note.facts.commit && !catalog.isRetired(note));
  const origins = dated.map(({ facts }) => facts);
  const changed = tip ? await changedSinceNoted(repository, tip, origins) : [];
  const stale = changed.flatMap((files, at) => (files.length > 0 ? staleProblem(dated[at] as Note, files) : []));
  return [...numberClashes(catalog).map(clashProblem), ...stale];
}

/** The first few, and how many more there are. */
export function noticesOf(problems: readonly NoteProblem[]): NoteNotice[] {
  const more = problems.length - NOTICES;
  if (more <= 0) return [...problems];
  const message = phrase(`"reins notes" lists ${more} more.`, `另有 ${more} 篇，可用 "reins notes" 查看。`);
  return [...problems.slice(0, NOTICES), { kind: 'stale-note', message }];
}

function clashProblem(paths: readonly string[]): NoteProblem {
  const message = phrase(
    `These ADRs have the same number: ${paths.join(', ')}. Renumber all but one.`,
    `这些 ADR 的编号相同：${paths.join('、')}。请只保留一个，其余重新编号。`,
  );
  return { kind: 'adr-clash', path: paths[0] ?? '', message, files: [] };
}

function staleProblem({ path }: Note, files: readonly string[]): NoteProblem {
  const named = files.slice(0, FILES_NAMED).join(', ') + (files.length > FILES_NAMED ? '…' : '');
  const message = phrase(`${path} may be stale: ${named} changed.`, `${path} 可能已过时：${named} 已改动。`);
  return { kind: 'stale-note', path, message, files };
}
