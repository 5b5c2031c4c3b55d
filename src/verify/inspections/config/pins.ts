// GitHub runs `owner/action@ID` even if the commit is from somebody's fork, and no reader can see that. The owner's tags tell.
import type { GitPlace } from '../../../workspace/git';
import { tagsOnGitHub, type Tag } from '../../../workspace/github';
import { RELEASE } from './releases';

const USE = /\buses: *['"]?((\w[\w-]*\/\w[\w.-]*)[\w./-]*@([\w./-]+))/g;
const COMMIT_ID = /^[\da-f]{40}$/;

interface Use {
  /** `owner/action@ref`, with any folder. */
  readonly text: string;
  readonly repository: string;
  readonly ref: string;
}

export interface Pins {
  /** From `owner/action@ID` to `owner/action@v1.2.3`. */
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
    const repinned = pinsAmong(news.values(), olds.values()).filter(({ text }) => !olds.has(text));
    const pins = [...pinsAmong(olds.values(), repinned), ...repinned];
    const released = new Map((await Promise.all(pins.map((pin) => this.releaseOf(pin)))).flat());
    return { released, unconfirmed: repinned.map(({ text }) => text).filter((text) => !released.has(text)) };
  }

  private async releaseOf({ text, repository, ref }: Use): Promise<[pin: string, release: string][]> {
    const tags = this.tags.get(repository) ?? tagsOnGitHub(this.project, repository);
    this.tags.set(repository, tags);
    const releases = (await tags).filter(({ id, name }) => id === ref && name.match(RELEASE.tag));
    // `v4.2.1` says more than `v4`.
    const [fullest] = releases.toSorted((a, b) => b.name.length - a.name.length);
    return fullest ? [[text, text.replace(ref, fullest.name)]] : [];
  }
}

/** By their texts. */
function usesIn(workflow: string): Map<string, Use> {
  return new Map(
    Array.from(workflow.matchAll(USE), ([, text = '', repository = '', ref = '']) => [text, { text, repository, ref }]),
  );
}

/** The uses of a commit id from a repository that one of the `others` uses too. */
function pinsAmong(uses: Iterable<Use>, others: Iterable<Use>): Use[] {
  const repositories = new Set(Array.from(others, ({ repository }) => repository));
  return [...uses].filter(({ repository, ref }) => repositories.has(repository) && COMMIT_ID.test(ref));
}
