// Which of the old tests' expectations the new tests no longer hold.
import { groupBy } from '../../../common/group-by';
import type { SyntaxNode } from '../../../syntax/node';
import { canonical } from '../../../syntax/tokens';
import type { ChangedFile } from '../changed-file';
import { linesOf } from '../version';
import { testCases, type TestCase } from './cases';
import { heldIn, type Held } from './held';
import { keyOf } from './implication';
import { isObsolete, sourceEdits } from './obsolete';
import { isCarriedAsData } from './rows';
import { isAsFirm, replaces } from './succession';
import { literalsIn } from './values';

export interface Dropped {
  readonly old: Held;
  /** The same words in the same test, where what changed lies around them. */
  readonly twin: Held | undefined;
  /** What newly keeps the twin from counting. */
  readonly limit: SyntaxNode | undefined;
}

/** Expectations that moved, were restated or made stricter are kept; so are those about code that the change removes. */
export function droppedExpectations(tests: readonly ChangedFile[], sources: readonly ChangedFile[]): Dropped[] {
  if (
    tests.every(
      (file) =>
        isOnlyInTests(file) &&
        touchedTests(file).every(({ node }) => file.added.has(node.line)) &&
        file.removed.size === 0,
    )
  )
    return [];
  const edits = sourceEdits(sources);
  const touched = (side: 'before' | 'after'): Held[] =>
    tests.flatMap((file) => {
      const names = isOnlyInTests(file) ? new Set(touchedTests(file).map(({ name }) => name)) : undefined;
      return heldIn(file, side, edits, ({ name }) => names?.has(name) ?? true);
    });
  const [olds, news] = [touched('before'), touched('after')];
  const [missing, fresh] = [unpaired(olds, news), unpaired(news, olds)];
  const unmet = missing.filter(
    (old) =>
      !fresh.some((next) => replaces(next, old, edits)) &&
      !news.some((next) => old.home !== '' && next.home === old.home && replaces(next, old)) &&
      !isCarriedAsData(old, fresh, news) &&
      !isObsolete(old, edits),
  );
  if (unmet.length === 0) return [];
  const all = groupBy(
    tests.flatMap((file) => heldIn(file, 'after', edits, () => true)),
    ({ fullClaim }) => keyOf(fullClaim),
  );
  return unmet
    .filter((old) => !all.get(keyOf(old.fullClaim))?.some((other) => repeats(other, old)))
    .map((old) => explained(old, fresh));
}

/** The tests, old and new, that have a changed line. */
function touchedTests({ before, after, added, removed }: ChangedFile): TestCase[] {
  const having = (lines: readonly number[]) => (test: TestCase) => lines.some((line) => spans(test, line));
  return [...before.view(testCases).filter(having([...removed])), ...after.view(testCases).filter(having([...added]))];
}

/** The usual edit, after which the other tests expect what they did: it is to tests and imports alone. */
function isOnlyInTests({ before, after, added, removed }: ChangedFile): boolean {
  return [[before, removed] as const, [after, added] as const].every(([version, lines]) =>
    linesOf(version.code)
      .filter(({ line, text }) => lines.has(line) && !/^(import |from |use |#\[test\]|describe\(|[})\];]+$)/.test(text))
      .every(({ line }) => version.view(testCases).some((test) => spans(test, line))),
  );
}

function spans({ node }: TestCase, line: number): boolean {
  return node.line <= line && line <= node.endLine;
}

function unpaired(these: readonly Held[], those: readonly Held[]): Held[] {
  const keyFor = ({ home, limits, fullClaim }: Held): string => `${home} ${limits.length} ${keyOf(fullClaim)}`;
  const partners = groupBy(those, keyFor);
  return these.filter((held) => !partners.get(keyFor(held))?.pop());
}

/** Whether another test makes the same claim, and has every value that led up to it. */
function repeats(other: Held, old: Held): boolean {
  const known = new Set(other.file.after.tokensOf(other.test?.body ?? other.node));
  const steps = old.test?.body.contains(old.node) ? old.file.before.tokensOf(old.test.body) : [];
  const isSelfContained =
    literalsIn(old.fullClaim.operands[0] ?? []).length > 0 && old.claim.operands[0]?.includes('(');
  return isAsFirm(other, old) && (!!isSelfContained || literalsIn(steps).every((literal) => known.has(literal)));
}

function explained(old: Held, fresh: readonly Held[]): Dropped {
  const words = canonical(old.file.before.codeOf(old.node));
  const twin = fresh.find(
    (next) =>
      next.home === old.home && next.file === old.file && canonical(next.file.after.codeOf(next.node)) === words,
  );
  const limit =
    twin && !isAsFirm(twin, old)
      ? (twin.limits.find(({ line }) => old.file.added.has(line)) ?? twin.limits[0])
      : undefined;
  return { old, twin, limit };
}
