// What an assertion says, in one form for the many ways to say one thing.
import { canonical, isData, linksOf, numberOf, splitAt, type Tokens } from '../../../syntax/tokens';
import type { Matcher, Relation } from './relations';

export interface Claim extends Matcher {
  /** What is looked at, then what is expected of it. Without the failure message. */
  readonly operands: readonly Tokens[];
  /** The errors that a `close` claim allows, by the name of each allowance. */
  readonly tolerances?: Readonly<Record<string, number>>;
}

type Restatement = (claim: Claim) => Claim | undefined;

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
const EXPECTED_NAME = /^(\w+ \. )*(expect|exp\b|want|golden)\w*$/i;
const SPY_FIELDS = /^(call_count|callCount|calledOnce|calledTwice|called|notCalled)$/;
const CALL_COUNT = ['.', 'mock', '.', 'calls', '.', 'length'];
const TIMES: Record<string, string> = { calledonce: '1', calledtwice: '2' };

const RESTATEMENTS: readonly Restatement[] = [
  spyFieldAsMatcher,
  callsAsCount,
  lengthAsEquality,
  itemsAsList,
  messageAsField,
  propertyAsField,
  deniedBoundAsBound,
  approxAsCloseness,
  subjectFirst,
  wordLiteralAsRelation,
  toleranceAsNumbers,
  withPlainLengths,
];

export function normalised(claim: Claim): Claim[] {
  if (/^calledonce(exactly)?with/.test(claim.word) && !claim.negated) {
    return ['calledonce', 'calledwith'].flatMap((word) => normalised({ ...claim, word }));
  }
  return [RESTATEMENTS.reduce((current, restate) => restate(current) ?? current, claim)];
}

export function isBound({ relation }: Claim): boolean {
  return relation in OPPOSITE_BOUNDS;
}

/** `spy.calledOnce` and `spy.call_count`. */
function spyFieldAsMatcher(claim: Claim): Claim | undefined {
  const [subject = [], ...rest] = claim.operands;
  const field = subject.at(-1) ?? '';
  if (subject.at(-2) !== '.' || !SPY_FIELDS.test(field)) return undefined;
  const spy = subject.slice(0, -2);
  if (/count/i.test(field)) return { ...claim, operands: [[...spy, ...CALL_COUNT], ...rest] };
  if (claim.relation !== 'truthy') return undefined;
  const word = field.toLowerCase().replace('not', '');
  return { relation: 'other', negated: claim.negated !== (field === 'notCalled'), word, operands: [spy] };
}

function callsAsCount({ word, negated, operands: [spy = [], times = []] }: Claim): Claim | undefined {
  const count = [...spy, ...CALL_COUNT];
  if (word === 'called') {
    return { relation: negated ? 'equal' : 'greater', negated: false, word: '', operands: [count, ['0']] };
  }
  const exactly = word === 'calledtimes' ? times : TIMES[word]?.split(' ');
  return exactly && { relation: 'equal', negated, word: '', operands: [count, exactly] };
}

function lengthAsEquality({ relation, negated, word, operands: [subject = [], size = []] }: Claim): Claim | undefined {
  if (relation !== 'length') return undefined;
  const operands = [[...subject, '.', 'length'], word === 'empty' ? ['0'] : size];
  const isFilled = word === 'empty' && negated;
  return { relation: isFilled ? 'greater' : 'equal', negated: negated && !isFilled, word: '', operands };
}

function itemsAsList({ word, negated, operands: [subject = [], ...items] }: Claim): Claim | undefined {
  if (word !== 'containsexactly') return undefined;
  const list = ['listOf', '(', ...items.flatMap((item) => [',', ...item]).slice(1), ')'];
  return { relation: 'equal', negated, word: '', operands: [subject, list] };
}

function messageAsField({ word, negated, operands: [error = [], text, ...rest] }: Claim): Claim | undefined {
  if (!/^message(containing)?$/.test(word) || !text || rest.length > 0) return undefined;
  const operands = [[...error, '.', 'getMessage', '(', ')'], text];
  return { relation: word === 'message' ? 'equal' : 'contains', negated, word: '', operands };
}

function propertyAsField({ word, negated, operands: [subject = [], key = [], value] }: Claim): Claim | undefined {
  const name = /^"(\w+)"$/.exec(key.join(''))?.[1];
  if (word !== 'property' || !name) return undefined;
  const field = [...subject, '.', name];
  return { relation: value ? 'equal' : 'defined', negated, word, operands: value ? [field, value] : [field] };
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
    /^(new |& |(List|Set|Map|Arrays) \. |\[|\{|(\w+ \. )?[A-Z]\w* \{)|\. class$|^(\w+ (\.|::) )*[A-Z]+_?[A-Z_]+$/.test(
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
