// Which of the old tests' expectations the new tests no longer hold.
import { groupBy } from '../../../../common/group-by';
import type { SyntaxNode } from '../../../../syntax/node';
import { statementsOf } from '../../../../syntax/statements';
import { canonical, type Tokens } from '../../../../syntax/tokens';
import type { ChangedFile } from '../../changed-file';
import type { Version } from '../../version';
import { lineNumbers, testCases, type TestCase } from '../cases';
import { keyOf } from '../claims/implication';
import { literalsIn } from '../claims/values';
import { asserts } from '../helper-calls';
import { affectedBy } from './affected';
import { heldIn, heldThrough, type Held } from './held';
import { isObsolete, sourceEdits } from './obsolete';
import { dataCarriers } from './rows';
import { shortlist } from './shortlist';
import { askLess, isAsFirm, restates, succeeds } from './succession';

export interface Dropped {
  readonly old: Held;
  /** The same words in the same test, where what changed lies around them. */
  readonly twin: Held | undefined;
  /** What newly keeps the twin from counting. */
  readonly limit: SyntaxNode | undefined;
  /** A new call of a helper in the same test, which may check the same in other words. */
  readonly helper: SyntaxNode | undefined;
}

/** The search for a successor is costly where there is none, and a reader needs only the first few. */
const MAX_DROPPED_PER_FILE = 10;
/** Lines outside tests that bear on no expectation. */
const FRAME = /^(import |from |use |#\[test\]|describe\(|[})\];]+$)/;

/** Expectations that moved, were restated or made stricter are kept; so are those about code that the change removes. */
export function droppedExpectations(tests: readonly ChangedFile[], sources: readonly ChangedFile[]): Dropped[] {
  if (tests.every(onlyGainsTests)) return [];
  const edits = sourceEdits(sources, tests);
  const compared = tests.map((file) => ({ file, isAffected: affectedBy(file) }));
  const touched = (side: 'before' | 'after'): Held[] =>
    compared.flatMap(({ file, isAffected }) => heldIn(file, side, edits, isAffected));
  const [olds, news] = [touched('before'), touched('after')];
  const fresh = unpaired(news, olds);
  const tokensOf = ({ home, fullClaim }: Held): Tokens => [home, ...fullClaim.operands.flat()];
  const [freshLike, newsLike] = [shortlist(fresh, tokensOf), shortlist(news, tokensOf)];
  const isCarriedAsData = dataCarriers(fresh, news);
  const behind = new Map<Held, Held[]>();
  const lookedInto = (next: Held): Held[] => {
    if (!behind.has(next)) behind.set(next, heldThrough(next, edits));
    return behind.get(next) ?? [];
  };
  let untouched: Map<string, Held[]> | undefined;
  const isKept = (old: Held): boolean => {
    const likely = freshLike(old);
    const isNear = ({ home }: Held): boolean => home === old.home || home === '' || old.home === '';
    const isAtHome = ({ home }: Held): boolean => home === old.home && home !== '';
    const takesOver = (next: Held): boolean => restates(next, old) || succeeds(next, old, edits);
    if (likely.some((next) => isNear(next) && takesOver(next)) || isObsolete(old, edits)) return true;
    const checks = likely.filter((next) => isBeside(next, old)).flatMap(lookedInto);
    if (checks.some(takesOver) || (!askLess(checks, old) && isCarriedAsData(old, likely))) return true;
    if (newsLike(old).some((next) => isAtHome(next) && restates(next, old))) return true;
    untouched ??= groupBy(
      tests.flatMap((file) => heldIn(file, 'after', edits, () => true)),
      ({ fullClaim }) => keyOf(fullClaim),
    );
    return !!untouched.get(keyOf(old.fullClaim))?.some((other) => repeats(other, old));
  };
  return [...groupBy(unpaired(olds, news), ({ file }) => file.path).values()].flatMap((missing) => {
    const dropped: Dropped[] = [];
    for (const old of missing) {
      if (dropped.length < MAX_DROPPED_PER_FILE && !isKept(old)) dropped.push(explained(old, fresh));
    }
    return dropped;
  });
}

/** The usual change, which spares the comparison. */
function onlyGainsTests({ status, after, added, removed }: ChangedFile): boolean {
  if (status === 'added') return true;
  const newTests = after.view(testCases).filter(({ node }) => added.has(node.line));
  return removed.size === 0 && liesWithin(after, added, newTests);
}

function liesWithin(version: Version, lines: ReadonlySet<number>, tests: readonly TestCase[]): boolean {
  const inTests = new Set(tests.flatMap(({ node }) => lineNumbers(node)));
  const outside = [...lines].filter((line) => !inTests.has(line)).map((line) => version.codeLine(line).trim());
  return outside.every((text) => text === '' || FRAME.test(text));
}

function unpaired(these: readonly Held[], those: readonly Held[]): Held[] {
  const keyFor = ({ home, limits, fullClaim }: Held): string => `${home} ${limits.length} ${keyOf(fullClaim)}`;
  const partners = groupBy(those, keyFor);
  return these.filter((held) => !partners.get(keyFor(held))?.pop());
}

/** Whether it stands in the test that had an old assertion. */
function isBeside({ test, file, home }: Held, old: Held): boolean {
  return old.kind === 'assertion' && !!test && file === old.file && home === old.home;
}

/** Whether another test makes the same claim, and has every value that led up to it. */
function repeats(other: Held, old: Held): boolean {
  const known = new Set(other.file.after.tokensOf(other.test?.body ?? other.node));
  const { before } = old.file;
  const steps = statementsOf(old.test?.body).filter((step) => step.end <= old.node.start && !asserts(before, step));
  return (
    isAsFirm(other, old) &&
    steps.every((step) => literalsIn(before.tokensOf(step)).every((literal) => known.has(literal)))
  );
}

function explained(old: Held, fresh: readonly Held[]): Dropped {
  const { file, home, node } = old;
  const words = canonical(file.before.codeOf(node));
  const twins = fresh.filter(
    (next) => next.home === home && next.file === file && canonical(file.after.codeOf(next.node)) === words,
  );
  // Of two lines with the same words, one may be simply gone.
  const twin =
    file.removed.has(node.line) && twins.every((next) => !file.added.has(next.node.line)) ? undefined : twins[0];
  const limits = twin && !isAsFirm(twin, old) ? twin.limits : [];
  const helper = fresh.find(
    (next) => next.kind === 'helper' && isBeside(next, old) && file.added.has(next.node.line),
  )?.node;
  return { old, twin, helper, limit: limits.find(({ line }) => file.added.has(line)) ?? limits[0] };
}
