import { phrase, verbatim, type Phrase } from '../../i18n/phrase';
import { isCodeFile, isGeneratedFile, isTestData } from '../../syntax/file-kinds';
import { maskSecrets } from '../../syntax/secrets';
import { isRed, type GateRun } from '../../verify/gates/gate-run';
import { mendingTitle } from '../../verify/gates/mending';
import { gateReasons } from '../../verify/gates/reasons';
import { git } from '../../workspace/git';
import type { Repository } from '../../workspace/repository';

const TODO_COMMENT =
  /(?:^|\s)(?:\/\/+!?|\/\*+|\*|#+|--|<!--)\s*(TODO|FIXME)\b(?:\([^)]*\))?[\s:：-]*(.*?)\s*(?:\*\/|-->)?\s*$/;
/** Two words, or four Chinese characters. A bare "TODO: fix" is nothing to work from. */
const SAYS_SOMETHING = /\S\s+\S|\p{Script=Han}{4}/u;
const LONGEST_TODO = 120;
const USUAL_COVERAGE_FLOOR = 50;
const FEWEST_UNTESTED_LINES = 10;

/** Something in the project that could be a task. */
export interface Lead {
  /** The same on every scan, for as long as the thing is. */
  readonly key: string;
  readonly title: Phrase;
  readonly description?: Phrase;
  readonly owner?: 'person';
}

export const RED_BASE = 'red-base';

/** One lead for all red gates, since no change can land that leaves one of them red; and one for each known failure. */
export function failingTests(run: GateRun, commit: string): Lead[] {
  const known = run.results.filter((result) => !isRed(result)).flatMap((result) => result.known?.failing ?? []);
  const leads = known.map((test) => ({
    key: `test:${test}`,
    title: phrase(`Make the test "${test}" pass`, `让测试“${test}”通过`),
  }));
  if (run.passed) return leads;
  const { en, zh } = mendingTitle(run);
  const at = commit.slice(0, 7);
  const description = gateReasons(run)[0]?.message;
  return [{ key: RED_BASE, title: phrase(`${en} (${at})`, `${zh}（${at}）`), description }, ...leads];
}

export function lowCoverage({ results }: GateRun, floor = USUAL_COVERAGE_FLOOR): Lead[] {
  return results
    .flatMap(({ leastCovered = [] }) => leastCovered)
    .filter(({ covered, total }) => 100 * covered < floor * total && total - covered >= FEWEST_UNTESTED_LINES)
    .map(({ file, covered, total }) => ({
      key: `coverage:${file}`,
      title: phrase(`Add tests for ${file}`, `为 ${file} 补充测试`),
      description: phrase(
        `Tests run ${covered} of its ${total} lines.`,
        `它的 ${total} 行中，测试只覆盖了 ${covered} 行。`,
      ),
    }));
}

/** FIXMEs first. A comment is known by its words, so it stays the same when its lines or its file move. */
export async function todoComments(repository: Repository, commit: string): Promise<Lead[]> {
  const args = ['grep', '-I', '-n', '-z', '--no-color', '--no-column', '-w', '-F', '-e', 'TODO', '-e', 'FIXME', commit];
  const matches = (await git(repository, args, { allowFailure: true }))?.split('\n') ?? [];
  const found = matches.flatMap((match) => {
    const [name = '', line = '', text = ''] = match.split('\0');
    const file = name.slice(commit.length + 1);
    if (!isCodeFile(file) || isGeneratedFile(file) || isTestData(file)) return [];
    const [, marker, words = ''] = TODO_COMMENT.exec(text.slice(0, 1000)) ?? [];
    return marker && SAYS_SOMETHING.test(words) ? [{ file, line, marker, words: maskSecrets(words) }] : [];
  });
  found.sort((a, b) => a.marker.localeCompare(b.marker));
  return found.map(({ file, line, marker, words }) => {
    const title = words.length > LONGEST_TODO ? `${words.slice(0, LONGEST_TODO)}…` : words;
    return {
      key: `todo:${words}`,
      title: verbatim(title),
      description: phrase(
        `Do what the ${marker} at ${file}:${line} asks, and remove the comment.`,
        `完成 ${file}:${line} 处 ${marker} 要求的事，并删去该注释。`,
      ),
    };
  });
}
