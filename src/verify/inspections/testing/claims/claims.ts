// What an assertion says, and the matchers of all test frameworks by what they say.
import { wordsOf, type Tokens } from '../../../../syntax/tokens';

/** Each name is without its dressing: `-` is what remains of `toBe` and `is`. */
const MATCHERS = {
  equal: `- eq eql equal equals equalto equalvalues strictequal deepequal deepstrictequal deepequals same sameas exactly
    sameinstanceas strictsame arrayequal arrayequals iterableequals listequal dictequal setequal tupleequal streq
    sequenceequal multilineequal deeply identical identicalto contentequals erroris`,
  truthy: 'true truthy ok assert that',
  defined: 'defined exist exists some error occurred inthedocument',
  close: `closeto almostequal almostequals arrayalmostequal indelta inepsilon approximately allclose isclose relativeeq
    absdiffeq near`,
  greater: 'greater greaterthan above gt',
  atLeast: 'greaterequal greaterorequal greaterthanorequal greaterthanorequalto least atleast gte ge',
  less: 'less lessthan below lt',
  atMost: 'lessequal lessorequal lessthanorequal lessthanorequalto most atmost lte le',
  contains: `contain contains containequal containsstring containsubstring containelement include includes in item
    stringincludes containskey key`,
  starts: 'startswith startwith prefix',
  ends: 'endswith endwith suffix',
  matches: 'match matches regex regexp matchregexp matchstring containsmatch',
  instance: 'instanceof instance type typeof a an kindof',
  subset: 'matchobject like partialdeepstrictequal objectmatch',
  length: 'len length lengthof size empty',
  throws: `throw throws throwerror throwsexactly throwsasync raise raises raisesregex raisesregexp raisesmessage raiseerror
    rejects rejected rejectedwith panics failswith thrownby warns warnsregex`,
};

export type Relation = keyof typeof MATCHERS | 'other';

/** Matchers that say the opposite of a relation. */
const OPPOSITES: Partial<Record<Relation, string>> = {
  equal: 'ne',
  truthy: 'false falsy falsey',
  defined: 'undefined null nil none nullvalue iferror succeed',
};

export interface Matcher {
  readonly relation: Relation;
  readonly negated: boolean;
  /** The matcher's name without its dressing, which alone tells `other` claims apart. */
  readonly word: string;
}

export interface Claim extends Matcher {
  /** What is looked at, then what is expected of it. Without the failure message. */
  readonly operands: readonly Tokens[];
  /** The errors that a `close` claim allows, by the name of each allowance. */
  readonly tolerances?: Readonly<Record<string, number>>;
}

export const OPERATORS: Readonly<Record<string, Omit<Matcher, 'word'>>> = {
  '==': { relation: 'equal', negated: false },
  '===': { relation: 'equal', negated: false },
  is: { relation: 'equal', negated: false },
  '!=': { relation: 'equal', negated: true },
  '!==': { relation: 'equal', negated: true },
  instanceof: { relation: 'instance', negated: false },
  '>': { relation: 'greater', negated: false },
  '>=': { relation: 'atLeast', negated: false },
  '<': { relation: 'less', negated: false },
  '<=': { relation: 'atMost', negated: false },
  in: { relation: 'contains', negated: false },
};

/** Matchers that have another name in a later version or another library. */
const NEW_NAMES = new Map([
  ['return', 'returned'],
  ['returnwith', 'returnedwith'],
  ['returntimes', 'returnedtimes'],
  ['matchtypeof', 'extend'],
  ['calledwithexactly', 'calledwith'],
]);

const DRESSING = /^(xct|debug|prop|assert|expect|should|must|to|be|is|are|have|has|been|does|with)$/;
const DENIAL = /^(not|no|refute|wont)$/;
const BARE_ASSERTION = /^((debug_|prop_)?assert|refute|XCTAssert|REQUIRE|CHECK)$/;

const RELATIONS = byWord(MATCHERS);
const DENIED_RELATIONS = byWord(OPPOSITES);

/** `toBeFalsy`, `assertFalse` and `False` all deny `truthy`. */
export function readMatcher(name: string): Matcher {
  // Unlike Jest's, Sinon's lets further arguments follow.
  const words = wordsOf(name === 'calledWith' ? 'calledWithFirst' : name).split(' ');
  const dressing = words.findIndex((word) => !DRESSING.test(word) && !DENIAL.test(word));
  const own = words.splice(dressing < 0 ? words.length : dressing).join('');
  const word = BARE_ASSERTION.test(name) ? 'assert' : (NEW_NAMES.get(own) ?? own) || '-';
  const opposite = DENIED_RELATIONS.get(word);
  const isDenied = words.some((part) => DENIAL.test(part));
  return { relation: opposite ?? RELATIONS.get(word) ?? 'other', negated: isDenied !== !!opposite, word };
}

function byWord(table: Partial<Record<Relation, string>>): Map<string, Relation> {
  return new Map(
    Object.entries(table).flatMap(([relation, words]) =>
      words.split(/\s+/).map((word) => [word, relation as Relation] as const),
    ),
  );
}
