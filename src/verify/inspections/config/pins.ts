// GitHub runs `owner/action@ID` even if the commit is from somebody's fork, and no reader can see that. The owner's tags tell.
import type { GitPlace } from '../../../workspace/git';
import { tagsOnGitHub, type Tag } from '../../../workspace/github';
import { RELEASE } from './releases';

const USE = /\buses: *['"]?((\w[\w-]*\/\w[\w.-]*)[\w./-]*@([\w./-]+))/g;

interface Use {
  /** `owner/action@ref`, with any folder. */
  readonly text: string;
  readonly repository: string;
  readonly ref: string;
}

export interface Pins {
  /** From `owner/action@ID`, or the `owner/action@v1` that it replaces, to `owner/action@v1.2.3`. */
  readonly released: ReadonlyMap<string, string>;
  /** The new commit ids, of actions that were in use, for which no release was found. */
  readonly unconfirmed: readonly string[];
}

/** Asks each action's repository once. */
export class PinFinder {
  private readonly tags = new Map<string, Promise<Tag[]>>();

  constructor(private readonly project: GitPlace) {}

  /** Only names from the old text are sent, so that a change cannot use the request to send something out. */
  async pinsOf(before: string, after: string): Promise<Pins> {
    const [olds, news] = [usesIn(before), usesIn(after)];
    const pins = [...news.values()].filter(({ text }) => isPinned(text) && !olds.has(text));
    const repinned = sharingRepository(pins, olds.values());
    const uses = [...sharingRepository(olds.values(), repinned), ...repinned];
    const released = new Map((await Promise.all(uses.map((use) => this.releaseOf(use)))).flat());
    return { released, unconfirmed: repinned.map(({ text }) => text).filter((text) => !released.has(text)) };
  }

  private async releaseOf({ text, repository, ref }: Use): Promise<[pin: string, release: string][]> {
    const asked = this.tags.get(repository) ?? tagsOnGitHub(this.project, repository);
    this.tags.set(repository, asked);
    const tags = await asked;
    // An annotated tag is listed twice, and its commit comes last.
    const commit = isPinned(text) ? ref : tags.findLast(({ name }) => name === ref)?.id;
    const releases = tags.filter(({ id, name }) => id === commit && name.match(RELEASE.tag));
    // `v4.2.1` says more than `v4`, and outranks the `v4.2.1-rc1` that it was made from.
    const worth = ({ name }: Tag): number => (/\d[-.]?[a-z]/.test(name) ? 0 : name.length);
    const [fullest] = releases.toSorted((a, b) => worth(b) - worth(a));
    return fullest ? [[text, text.slice(0, -ref.length) + fullest.name]] : [];
  }
}

export function isPinned(use: string): boolean {
  return /@[\da-f]{40}$/.test(use);
}

/** By their texts. */
function usesIn(workflow: string): Map<string, Use> {
  return new Map(
    Array.from(workflow.matchAll(USE), ([, text = '', repository = '', ref = '']) => [text, { text, repository, ref }]),
  );
}

function sharingRepository(uses: Iterable<Use>, others: Iterable<Use>): Use[] {
  const repositories = new Set(Array.from(others, ({ repository }) => repository));
  return [...uses].filter(({ repository }) => repositories.has(repository));
}
