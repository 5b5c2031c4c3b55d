// Which of a file's new tests are old ones under another name.
import { wordsOf } from '../../../syntax/tokens';
import { linesOf } from '../version';

interface Named {
  readonly name: string;
  readonly body: { readonly text: string };
}

/** Of the longer test's lines, the share that both must have. */
const MIN_SHARED = 0.6;
/** Each old test is compared with each new one. */
const MAX_PAIRS = 10_000;

/** Each test that has a partner on the other side, with that partner. The closest pairs are made first. */
export function pairRenamed<T extends Named>(olds: readonly T[], news: readonly T[]): Map<T, T> {
  const partners = new Map<T, T>();
  if (olds.length * news.length > MAX_PAIRS) return partners;
  const [gone = [], fresh = []] = [olds, news].map((tests) =>
    tests.map((test) => ({ test, title: titleOf(test), steps: stepsOf(test) })),
  );
  const pairs = gone.flatMap((old) =>
    fresh.map((next) => ({
      old: old.test,
      next: next.test,
      likeness: Number(old.title === next.title) + sharedBy(old.steps, next.steps),
    })),
  );
  const likely = pairs.filter(({ likeness }) => likeness >= MIN_SHARED).sort((a, b) => b.likeness - a.likeness);
  for (const { old, next } of likely) {
    if (!partners.has(old) && !partners.has(next)) partners.set(old, next).set(next, old);
  }
  return partners;
}

/** `testAddsUp` and `should_adds_up` have one title. */
function titleOf({ name }: Named): string {
  return wordsOf(name).replace(/^((test|should|it) )+/, '');
}

function stepsOf({ body }: Named): Set<string> {
  return new Set(linesOf(body.text).flatMap(({ text }) => (/\w/.test(text) ? text : [])));
}

function sharedBy(these: ReadonlySet<string>, those: ReadonlySet<string>): number {
  return [...these].filter((step) => those.has(step)).length / Math.max(these.size, those.size, 1);
}
