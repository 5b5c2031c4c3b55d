// Searches of the repository as it was before the change. Each one reads every file, so they are shared.
import { giveWay } from '../../common/pace';
import { literally } from '../../common/patterns';
import { namesAndNumbersIn } from '../../syntax/tokens';
import { git, type GitPlace } from '../../workspace/git';

export const SEARCHED_FILES: readonly string[] = ['*.py', '*.pyi', '*.[jt]s', '*.[jt]sx', '*.[cm][jt]s'];

/** Git on macOS knows neither escape. The edge of a word takes up the character beside it. */
const POSIX_SPELLINGS: Record<string, string> = { '\\b': '(^|[^[:alnum:]_]|$)', '\\s': '[[:space:]]' };

export interface Mention {
  readonly path: string;
  /** The whole line. */
  readonly text: string;
}

export class BaseSearch {
  private readonly searches = new Map<string, Promise<readonly string[]>>();
  private readonly mentionsByName = new Map<string, Promise<readonly Mention[]>>();
  /** The names that wait for the next search, each with the list that it will fill. */
  private waiting = new Map<string, Mention[]>();
  private lastSearch = Promise.resolve();

  constructor(
    private readonly place: GitPlace,
    private readonly base: string,
  ) {}

  /** The files among `globs` that have a match for an extended regular expression. */
  files(pattern: string, globs: readonly string[], { asWord = false } = {}): Promise<readonly string[]> {
    const portable = pattern.replace(/\\./g, (escape) => POSIX_SPELLINGS[escape] ?? escape);
    const options = [asWord ? '-lEw' : '-lE', '-e', portable];
    const key = [...options, ...globs].join('\0');
    const search =
      this.searches.get(key) ??
      this.grep(options, globs).then((found) =>
        found
          .split('\0')
          .slice(0, -1)
          .map((entry) => this.pathIn(entry)),
      );
    this.searches.set(key, search);
    return search;
  }

  /** The lines of `SEARCHED_FILES` that have a name. One search serves all who ask before it starts. */
  mentions(name: string): Promise<readonly Mention[]> {
    const known = this.mentionsByName.get(name);
    if (known) return known;
    if (this.waiting.size === 0) this.lastSearch = this.lastSearch.then(giveWay).then(() => this.serveWaiting());
    const found: Mention[] = [];
    const search = this.lastSearch.then(() => found);
    this.waiting.set(name, found);
    this.mentionsByName.set(name, search);
    return search;
  }

  private async serveWaiting(): Promise<void> {
    const wanted = this.waiting;
    this.waiting = new Map();
    // Git is far quicker with one long pattern than with many.
    const lines = await this.grep(['-Ew', '-f', '-'], SEARCHED_FILES, [...wanted.keys()].map(literally).join('|'));
    for (const [, entry = '', text = ''] of lines.matchAll(/([^\0]+)\0([^\n]*)\n?/g)) {
      for (const word of new Set(namesAndNumbersIn(text))) wanted.get(word)?.push({ path: this.pathIn(entry), text });
    }
  }

  private async grep(options: readonly string[], globs: readonly string[], input?: string): Promise<string> {
    const args = [
      'grep',
      '-zI',
      '--no-line-number',
      '--no-column',
      '--no-color',
      ...options,
      this.base,
      '--',
      ...globs,
    ];
    return (await git(this.place, args, { allowFailure: true, input })) ?? '';
  }

  private pathIn(entry: string): string {
    return entry.slice(this.base.length + 1);
  }
}
