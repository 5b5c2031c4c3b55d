// Which of the old tests' expectations the new tests no longer hold.
import { groupBy } from '../../../common/group-by';
import { HANDLERS } from '../../../syntax/statements';
import { isData, isName, isSubsequence, linksOf, splitAt, tokenize, type Tokens } from '../../../syntax/tokens';
import type { ChangedFile } from '../changed-file';
import { linesOf, type Version } from '../version';
import { helpers } from './assertions';
import { testCases } from './cases';
import type { Claim } from './claims';
import { expectations, literalsOf, type Expectation } from './expectations';
import { implies, keyOf } from './implication';

export interface Dropped {
  readonly file: ChangedFile;
  readonly old: Expectation;
}

interface Held extends Expectation {
  readonly file: ChangedFile;
  /** The test's name; empty in a helper, and for a test that only one side of the change has. */
  readonly home: string;
}

/** Expectations that moved, were restated or made stricter are kept; so are those about code that the change removes. */
export function droppedExpectations(tests: readonly ChangedFile[], sources: readonly ChangedFile[]): Dropped[] {
  if (tests.every(onlyGainsTests)) return [];
  const { removed, added } = declarationChanges(sources);
  const olds = tests.flatMap((file) => heldIn(file, file.before, file.after, removed, added.size > 0));
  const news = tests.flatMap((file) => heldIn(file, file.after, file.before, added, removed.size > 0));
  const everywhere = groupBy(news, ({ fullClaim }) => keyOf(fullClaim));
  const pairings: ((held: Held) => string)[] = [
    ({ home, conditional, fullClaim }) => `${home} ${conditional} ${keyOf(fullClaim)}`,
    ({ home, conditional, claim }) => `${home} ${conditional} ${keyOf(claim)}`,
  ];
  const [missing, fresh] = pairings.reduce(
    ([left, right], keyFor) => [unpaired(left, right, keyFor), unpaired(right, left, keyFor)],
    [olds, news],
  );
  const isAsFirm = (next: Held, old: Held): boolean => old.conditional || !next.conditional;
  return missing
    .filter((old) => !everywhere.get(keyOf(old.fullClaim))?.some((next) => isAsFirm(next, old)))
    .filter((old) => !fresh.some((next) => isAsFirm(next, old) && replaces(next, old)))
    .filter((old) => !isNowData(old, fresh, news) && !isObsolete(old, removed))
    .map((old) => ({ file: old.file, old }));
}

/** The usual change, which spares the comparison: nothing is removed, and only tests and imports are added. */
function onlyGainsTests({ after, added, removed }: ChangedFile): boolean {
  const isInNewTest = (line: number): boolean =>
    after.view(testCases).some(({ node }) => added.has(node.line) && node.line <= line && line <= node.endLine);
  const lines = linesOf(after.text).filter(({ line }) => added.has(line));
  return (
    removed.size === 0 &&
    lines.every(({ line, text }) => isInNewTest(line) || /^(import |from |use |#\[test\])/.test(text))
  );
}

function heldIn(
  file: ChangedFile,
  version: Version,
  other: Version,
  changedNames: Set<string>,
  mayBeRenamed: boolean,
): Held[] {
  const lasting = new Set(other.view(testCases).map(({ name }) => name));
  // A name that only one side of the change has, in the source or as a test's variable, may be one thing renamed.
  const otherNames = new Set(tokenize(other.code));
  const isRenamed = (token: string, index: number, tokens: Tokens, testName: string): boolean => {
    if (version.view(helpers).has(token)) {
      return (
        other.text !== '' && !otherNames.has(token) && lasting.has(testName) && !/^(assert|expect|check)/.test(token)
      );
    }
    const isLocal =
      /^[a-z]/.test(token) &&
      isName(token) &&
      tokens[index - 1] !== '.' &&
      !['(', ':', '='].includes(tokens[index + 1] ?? '');
    return (mayBeRenamed && changedNames.has(token)) || (isLocal && lasting.has(testName) && !otherNames.has(token));
  };
  const anonymous = (claim: Claim, testName: string): Claim => ({
    ...claim,
    operands: claim.operands.map((operand) =>
      operand.map((token, index) => (isRenamed(token, index, operand, testName) ? '_' : token)),
    ),
  });
  return version.view(expectations).map((expectation) => {
    const name = expectation.test?.name ?? '';
    return {
      ...expectation,
      file,
      home: lasting.has(name) ? name : '',
      claim: anonymous(expectation.claim, name),
      fullClaim: anonymous(expectation.fullClaim, name),
    };
  });
}

function unpaired(these: readonly Held[], those: readonly Held[], keyFor: (held: Held) => string): Held[] {
  const partners = groupBy(those, keyFor);
  return these.filter((held) => !partners.get(keyFor(held))?.pop());
}

function replaces(next: Held, old: Held): boolean {
  const isNear = next.home === old.home || next.home === '' || old.home === '';
  return (
    isNear &&
    (implies(next.claim, old.claim) ||
      implies(next.fullClaim, old.fullClaim) ||
      isSetUpAnew(next, old) ||
      isNowThrowMatcher(next, old))
  );
}

/** What a `catch` asserted of the error has become the argument of `toThrow` or the like. */
function isNowThrowMatcher({ claim }: Held, old: Held): boolean {
  const expected = old.claim.operands.flat().filter((token) => /^["A-Z]/.test(token));
  return (
    claim.relation === 'throws' &&
    !claim.negated &&
    !!old.node.closest(HANDLERS) &&
    expected.every((token) => claim.operands.flat().includes(token))
  );
}

/** The same question and the same answer, of an object that the test now builds in another way. */
function isSetUpAnew(next: Held, old: Held): boolean {
  const question = (claim: Claim): string => {
    const lastStep = (operand: Tokens): Tokens => {
      const steps = splitAt(operand, '.');
      return steps.length > 1 &&
        /^[a-z]/.test(steps.at(-1)?.[0] ?? '') &&
        steps.length === linksOf(operand.filter((token) => token !== 'new')).length
        ? (steps.at(-1) ?? [])
        : operand;
    };
    return keyOf({ ...claim, operands: claim.operands.map(lastStep) });
  };
  const values = ({ fullClaim }: Held): string => literalsOf(fullClaim).toSorted().join();
  const hasAnswer =
    old.claim.operands.some(isData) && !old.claim.operands.some((operand) => operand.at(-1) === 'length');
  return (
    hasAnswer && next.home === old.home && question(next.claim) === question(old.claim) && values(next) === values(old)
  );
}

/** Whether the values of an expectation went into a table's row or a helper's arguments, or came out of one. */
function isNowData(old: Held, fresh: readonly Held[], all: readonly Held[]): boolean {
  const values = (held: Held): string[] => literalsOf(held.fullClaim).map((literal) => literal.toLowerCase());
  const wanted = old.kind === 'row' ? withoutLabel(old, values(old)) : values(old);
  if (old.claim.relation === 'truthy' && old.kind === 'assertion') wanted.push(String(!old.claim.negated));
  const carriers = fresh.filter((next) => next.kind !== 'assertion' || old.kind !== 'assertion');
  const checksAlike = (next: Held): boolean =>
    next.kind === 'assertion' && (next.claim.relation === 'equal' || next.claim.relation === old.claim.relation);
  const isChecked = old.kind !== 'assertion' || all.some(checksAlike);
  // A named constant is a value too.
  const constant = old.claim.operands.find((operand) => /^(\w+ (\.|::) )+[A-Z]\w+$/.test(operand.join(' ')));
  if (wanted.length === 0 && constant && old.kind === 'assertion') {
    return isChecked && carriers.some(({ claim }) => claim.operands.flat().join(' ').includes(constant.join(' ')));
  }
  const carries = (next: Held): boolean => {
    // Helpers and assertions order their arguments as they like; a row that stays a row must keep its order.
    if (next.kind === old.kind) return isSubsequence(wanted, values(next)) && keepsNames(next, old);
    return wanted.every(
      (value) =>
        values(next).includes(value) ||
        (/^(true|false)$/.test(value) && !values(next).some((other) => /^(true|false)$/.test(other))),
    );
  };
  return old.kind !== 'marker' && wanted.length > 0 && isChecked && carriers.some(carries);
}

/** A row's first string may be its name, which is free to change. */
function withoutLabel({ node }: Held, values: string[]): string[] {
  const isLabelled =
    /^\W*(name|desc\w*|title|label)\W/.test(node.text) || (values.length > 2 && /^".* .*"$/.test(values[0] ?? ''));
  return isLabelled ? values.slice(1) : values;
}

/** Values such as `ErrNotFound` or `Status.OPEN` are names. */
function keepsNames(next: Held, old: Held): boolean {
  const kept = new Set(next.claim.operands.flat());
  return old.claim.operands.flat().every((token) => !/^[A-Z]/.test(token) || kept.has(token));
}

function isObsolete({ file, test, node, home }: Held, removed: Set<string>): boolean {
  const scope = test && home === '' ? test.node : node;
  const uses = (name: string): boolean =>
    removed.has(name) && !new RegExp(`\\b${name.replaceAll('$', '\\$')}\\b`).test(file.after.code);
  const isRewritten =
    file.after.view(testCases).some(({ name }) => name === test?.name) && file.added.has(file.lineNow(node.line));
  return !isRewritten && file.before.tokensOf(scope).some(uses);
}

/** The names that the source declared only before the change, and only after it. */
function declarationChanges(sources: readonly ChangedFile[]): { removed: Set<string>; added: Set<string> } {
  const only = (side: 'before' | 'after', other: 'before' | 'after'): Set<string> => {
    const others = new Set(sources.flatMap((file) => file[other].declarations.map(({ name }) => name)));
    return new Set(
      sources.flatMap((file) => file[side].declarations.map(({ name }) => name)).filter((name) => !others.has(name)),
    );
  };
  return { removed: only('before', 'after'), added: only('after', 'before') };
}
