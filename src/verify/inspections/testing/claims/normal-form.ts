// One form for the many ways to say one thing.
import { anyOf } from '../../../../common/patterns';
import { canonical, isData, linksOf, numberOf, splitAt, tokenize, type Tokens } from '../../../../syntax/tokens';
import type { Claim, Relation } from './claims';
import { withoutIdioms, type Restatement } from './idioms';

const OPPOSITE_BOUNDS: Partial<Record<Relation, Relation>> = {
  greater: 'atMost',
  atLeast: 'less',
  less: 'atLeast',
  atMost: 'greater',
};
const MIRRORED: Partial<Record<Relation, Relation>> = {
  equal: 'equal',
  close: 'close',
  greater: 'less',
  atLeast: 'atMost',
  less: 'greater',
  atMost: 'atLeast',
};
const DEFAULT_TOLERANCES: Record<string, number> = { closeto: 0.005, almostequal: 5e-8 };
const NOTHING = /^(null|nil|None|undefined)$/;
const EXPECTED_NAME = /^(\w+ \. )*(expect|exp\b|want|golden)\w*$|^(tc|tt) \. \w+$/i;
/** What linters drop, outside strings: the type in `(a: any) =>`, the path in `std::u8::MAX`, the list in `set([])`. */
const IDLE_WORDS = anyOf(
  /(?<=\( \w+ ): (any|unknown) (?=\) =>)/g,
  /(?<=^|[(,] )(:: )?(std|core) :: (?=[iuf](\d+|size) ::)/,
  /(?<=(^|[(,] )(deque|set|frozenset|list|tuple|dict) \( )\[ \] (?=\))/,
);

const RESTATEMENTS: readonly Restatement[] = [
  withoutIdleWords,
  lengthAsEquality,
  deniedBoundAsBound,
  approxAsCloseness,
  distanceAsCloseness,
  subjectFirst,
  wordLiteralAsRelation,
  toleranceAsNumbers,
  withPlainLengths,
  filledAsLength,
];

export function normalised(stated: Claim): Claim[] {
  return withoutIdioms(stated).map((claim) =>
    RESTATEMENTS.reduce((current, restate) => restate(current) ?? current, claim),
  );
}

export function isBound({ relation }: Claim): boolean {
  return relation in OPPOSITE_BOUNDS;
}

function withoutIdleWords(claim: Claim): Claim {
  const plain = (tokens: Tokens): Tokens => {
    const code = tokens.join(' ');
    const isIdle = (text: string): boolean => text.search(IDLE_WORDS) >= 0;
    return isIdle(code) && !tokens.some(isIdle) ? tokenize(code.replace(IDLE_WORDS, '')) : tokens;
  };
  return { ...claim, operands: claim.operands.map(plain) };
}

function lengthAsEquality({ relation, negated, word, operands: [subject = [], size = []] }: Claim): Claim | undefined {
  if (relation !== 'length') return undefined;
  const operands = [[...subject, '.', 'length'], word === 'empty' ? ['0'] : size];
  const isFilled = word === 'empty' && negated;
  return { relation: isFilled ? 'greater' : 'equal', negated: negated && !isFilled, word: '', operands };
}

function deniedBoundAsBound(claim: Claim): Claim | undefined {
  const relation = OPPOSITE_BOUNDS[claim.relation];
  return relation && claim.negated ? { ...claim, relation, negated: false } : undefined;
}

function approxAsCloseness(claim: Claim): Claim | undefined {
  const lastLinks = claim.operands.map((operand) => linksOf(operand).at(-1));
  const side = lastLinks.findIndex((link) => link?.name === 'approx');
  if (claim.relation !== 'equal' || side < 0) return undefined;
  const operands = [claim.operands[1 - side] ?? [], ...(lastLinks[side]?.args ?? [])];
  return { ...claim, relation: 'close', word: 'approx', operands };
}

/** `abs(a - b) < 0.1`. */
function distanceAsCloseness({ relation, operands: [distance = [], limit = []] }: Claim): Claim | undefined {
  const { name = '', args = [] } = linksOf(distance).at(-1) ?? {};
  const sides = /^(less|atMost)$/.test(relation) && /^f?abs$/i.test(name) ? splitAt(args[0] ?? [], '-') : [];
  return sides.length === 2 ? { relation: 'close', negated: false, word: '', operands: [...sides, limit] } : undefined;
}

function subjectFirst(claim: Claim): Claim | undefined {
  const [first, second, ...rest] = claim.operands;
  if (!first || !second) return undefined;
  const swapped = { ...claim, operands: [second, first, ...rest] };
  if (claim.word === 'in') return { ...swapped, word: 'contains' };
  const relation = claim.relation === 'instance' ? claim.relation : MIRRORED[claim.relation];
  return relation && fixednessOf(first) > fixednessOf(second) ? { ...swapped, relation } : undefined;
}

/** How surely an operand is the expected one. */
function fixednessOf(operand: Tokens): number {
  const text = canonical(operand);
  const isBuilt =
    /^(new |& |(List|Set|Map|Arrays|Collections) \. |(Some|Ok|Err) \(|vec !|\[|\{|(\w+ \. )?[A-Z]\w* \{)|\. class$|^(\w+ (\.|::) )*[A-Z]+_?[A-Z_]+$/.test(
      text,
    );
  return [isBuilt, EXPECTED_NAME.test(text), isData(operand)].lastIndexOf(true);
}

function wordLiteralAsRelation(claim: Claim): Claim | undefined {
  const [subject = [], value = []] = claim.operands;
  const literal = claim.relation === 'equal' ? value.join(' ') : '';
  if (/^(true|false)$/i.test(literal)) {
    return { ...claim, relation: 'truthy', negated: claim.negated !== /false/i.test(literal), operands: [subject] };
  }
  if (!NOTHING.test(literal)) return undefined;
  return { relation: 'defined', negated: !claim.negated, word: literal, operands: [subject] };
}

function toleranceAsNumbers(claim: Claim): Claim | undefined {
  if (claim.relation !== 'close') return undefined;
  const { word, operands } = claim;
  const allowances = operands.slice(2).map((argument, index) => {
    const [value = [], name = []] = splitAt(linksOf(argument).at(-1)?.args?.[0] ?? argument, '=', ':').toReversed();
    const amount = numberOf(value) ?? NaN;
    const countsDigits =
      /^(places|decimal)$/.test(name.join()) || (word in DEFAULT_TOLERANCES && /^-?\d+$/.test(argument.join('')));
    const isPlain = name.length === 0 || /^(places|decimal|delta|abs|accuracy|epsilon)$/.test(name.join());
    return [isPlain ? String(index) : name.join(), countsDigits ? 10 ** -amount / 2 : amount] as const;
  });
  // One that is no plain number stays an operand, and so has to stay as it is.
  if (allowances.some(([, amount]) => Number.isNaN(amount))) return undefined;
  const tolerances =
    allowances.length > 0 ? Object.fromEntries(allowances) : { default: DEFAULT_TOLERANCES[word] ?? 1e-6 };
  return { ...claim, operands: operands.slice(0, 2), tolerances };
}

/** `len(a)`, `a.size()` and `a.len()` all become `a.length`. */
function withPlainLengths(claim: Claim): Claim {
  const plain = (tokens: Tokens): Tokens => {
    const isLen = tokens[0] === 'len' && tokens.at(-1) === ')' && linksOf(tokens).length === 1;
    if (isLen) return [...tokens.slice(2, -1), '.', 'length'];
    return /^\. (size|len|length) \( \)$/.test(tokens.slice(-4).join(' '))
      ? [...tokens.slice(0, -3), 'length']
      : tokens;
  };
  return { ...claim, operands: claim.operands.map(plain) };
}

/** `a != ""` and `a.length != 0`. */
function filledAsLength({ relation, negated, operands: [subject = [], value = []] }: Claim): Claim | undefined {
  const isLength = subject.at(-1) === 'length';
  if (relation !== 'equal' || !negated || value.join() !== (isLength ? '0' : '""')) return undefined;
  const length = isLength ? subject : [...subject, '.', 'length'];
  return { relation: 'greater', negated: false, word: '', operands: [length, ['0']] };
}
