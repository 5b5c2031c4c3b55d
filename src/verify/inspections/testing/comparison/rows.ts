// Expectations whose values move between assertions, the rows of tables and the arguments of helpers.
import { groupBy } from '../../../../common/group-by';
import { calledName } from '../../../../syntax/statements';
import { isLiteral, isSubsequence, type Tokens } from '../../../../syntax/tokens';
import { helpers } from '../helpers';
import { cellsOf, keepsCells, valuesIn } from './cells';
import type { Held } from './held';
import { isAsFirm } from './succession';

const BOOLEAN = /^(true|false)$/;

/** Tells whether the values of an old expectation went into a fresh row or call, came out of one, or stayed in one. */
export function dataCarriers(
  fresh: readonly Held[],
  all: readonly Held[],
): (old: Held, likely: readonly Held[]) => boolean {
  const values = new Map(fresh.filter(isStatedAsData).map((held) => [held, valuesOf(held)]));
  const checks = groupBy(
    all.filter(({ kind }) => kind === 'assertion'),
    ({ test }) => test,
  );
  // Those of the carrier's own test, and those in helpers. A table outside all tests may serve any.
  const checksFor = ({ test }: Held): Held[] =>
    test ? [test, undefined].flatMap((place) => checks.get(place) ?? []) : [...checks.values()].flat();

  const takesIn = (next: Held, old: Held, wanted: Tokens): boolean => {
    const given = values.get(next) ?? [];
    if (next.kind === 'assertion' || !isAsFirm(next, old) || !wanted.some((value) => given.includes(value)))
      return false;
    const alike = checksFor(next).filter(
      ({ claim }) => claim.relation === 'equal' || claim.relation === old.claim.relation,
    );
    // What all cases have in common stays in the assertions that run them.
    const common = alike.flatMap((check) => values.get(check) ?? []);
    return (alike.length > 0 || isSharedHelper(next)) && carries([...given, ...common], wanted);
  };

  return (old, likely) => {
    if (!isStatedAsData(old)) return false;
    const [wanted, carriers] = [valuesOf(old), likely.filter(isStatedAsData)];
    if (old.kind !== 'assertion')
      return wanted.length > 0 && carriers.some((next) => takesOver(next, values.get(next) ?? [], old, wanted));
    const answers = old.claim.relation === 'truthy' ? [...wanted, String(!old.claim.negated)] : wanted;
    return carriers.some((next) => takesIn(next, old, answers));
  };
}

function isStatedAsData({ kind }: Held): boolean {
  return kind !== 'marker' && kind !== 'test';
}

function isSharedHelper({ kind, file, node }: Held): boolean {
  return kind === 'helper' && !file.after.view(helpers).has(calledName(node));
}

/** Of an old row or call. Helpers and assertions order their arguments as they like. */
function takesOver(next: Held, given: Tokens, old: Held, wanted: Tokens): boolean {
  if (next.kind !== old.kind) return carries(given, wanted);
  if (old.kind === 'row') return keepsCells(next, old);
  const { after, added } = next.file;
  const takesMore =
    after
      .view(helpers)
      .get(calledName(next.node))
      ?.some(({ line }) => added.has(line)) ?? true;
  const isSameHelper = next.claim.operands[0]?.[0] === old.claim.operands[0]?.[0];
  return (
    isSameHelper &&
    isAsFirm(next, old) &&
    isSubsequence(wanted, given) &&
    (takesMore || given.length === wanted.length || next.node.text === old.node.text)
  );
}

function carries(given: Tokens, wanted: Tokens): boolean {
  const hasBoolean = given.some((value) => BOOLEAN.test(value));
  return wanted.every((value) => given.includes(value) || (BOOLEAN.test(value) && !hasBoolean));
}

function valuesOf(held: Held): Tokens {
  if (held.kind === 'row') return cellsOf(held).flatMap(({ values }) => values);
  const { operands } = held.fullClaim;
  // In Go, `got.Name` looks like a constant too.
  const mayHaveFields = held.kind === 'assertion' && operands.flat().some(isLiteral);
  return operands.flatMap((operand) =>
    valuesIn(operand.filter((_, index) => !mayHaveFields || operand[index - 1] !== '.')),
  );
}
