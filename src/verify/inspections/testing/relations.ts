// The matchers of all test frameworks, by what they say.
import { wordsOf } from '../../../syntax/tokens';

const MATCHERS = {
  equal: `- eq eql equal equals equalto equalvalues strictequal deepequal deepstrictequal deepequals same sameas exactly
    arrayequals iterableequals listequal dictequal setequal tupleequal sequenceequal multilineequal isdeeply`,
  truthy: 'true truthy ok assert that',
  defined: 'defined exist exists some present error',
  close: 'closeto almostequal indelta inepsilon approximately allclose isclose relativeeq absdiffeq',
  greater: 'greater greaterthan above gt',
  atLeast: 'greaterequal greaterorequal greaterthanorequal greaterthanorequalto least gte',
  less: 'less lessthan below lt',
  atMost: 'lessequal lessorequal lessthanorequal lessthanorequalto most lte',
  partial: `contain contains containequal containsstring include includes in match matches regex regexp matchobject
    property key containskey startswith endswith instanceof instance type typeof a an subset
    positive negative`,
  length: 'len length lengthof size empty',
  throws: 'throw throws throwerror throwsexactly raises raisesregex rejects errors panics',
};

export type Relation = keyof typeof MATCHERS | 'other';

/** Matchers that say the opposite of a relation. */
const OPPOSITES: Partial<Record<Relation, string>> = {
  equal: 'ne',
  truthy: 'false falsy',
  defined: 'undefined null nil none nullvalue',
};

export const OPERATORS: Readonly<Record<string, Matcher>> = {
  '==': { relation: 'equal', negated: false },
  '===': { relation: 'equal', negated: false },
  is: { relation: 'equal', negated: false },
  '!=': { relation: 'equal', negated: true },
  '!==': { relation: 'equal', negated: true },
  '>': { relation: 'greater', negated: false },
  '>=': { relation: 'atLeast', negated: false },
  '<': { relation: 'less', negated: false },
  '<=': { relation: 'atMost', negated: false },
  in: { relation: 'partial', negated: false },
};

export interface Matcher {
  readonly relation: Relation;
  readonly negated: boolean;
}

const FILLER = /^(debug )?(assert|expect)(?: |$)|^(to )?(be|is|have been|have|has)(?: |$)|^to /;

/** `toBeFalsy`, `assertFalse` and `False` all deny `truthy`. `word` is the name without such dressing. */
export function readMatcher(name: string): Matcher & { word: string } {
  const words = wordsOf(name)
    .replace(FILLER, '')
    .replace(/^is(?: |$)/, '');
  const isDenied = /^(does )?(not|no)\b/.test(words);
  const word = name === 'assert' ? name : words.replace(/^(does )?(not|no)\b/, '').replaceAll(' ', '') || '-';
  const opposite = relationIn(OPPOSITES, word);
  return { relation: opposite ?? relationIn(MATCHERS, word) ?? 'other', negated: isDenied !== !!opposite, word };
}

function relationIn(table: Partial<Record<Relation, string>>, word: string): Relation | undefined {
  const entry = Object.entries(table).find(
    ([, words]) => ` ${words} `.includes(` ${word} `) || words.includes(` ${word}\n`),
  );
  return entry?.[0] as Relation | undefined;
}
