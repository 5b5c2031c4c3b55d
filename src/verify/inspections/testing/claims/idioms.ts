// Matchers of single libraries, as the plain claims that they stand for.
import { linksOf, splitAt, tokenize } from '../../../../syntax/tokens';
import { readMatcher, type Claim, type Relation } from './claims';

export type Restatement = (claim: Claim) => Claim | undefined;

/** For each matcher: what it asks of its subject, how the answer must compare and, unless it is given one, with what. */
const SHORTHANDS: Record<string, readonly [path: string, Relation, value?: string]> = {
  message: ['.getMessage()', 'equal'],
  messagecontaining: ['.getMessage()', 'contains'],
  messagestartingwith: ['.getMessage()', 'starts'],
  equalerror: ['.Error()', 'equal'],
  errorcontains: ['.Error()', 'contains'],
  present: ['.isPresent()', 'truthy'],
  text: ['.textContent()', 'equal'],
  containtext: ['.textContent()', 'contains'],
  count: ['.count()', 'equal'],
  sizegreaterthan: ['.length', 'greater'],
  sizegreaterthanorequalto: ['.length', 'atLeast'],
  positive: ['', 'greater', '0'],
  negative: ['', 'less', '0'],
  zero: ['', 'equal', '0'],
  one: ['', 'equal', '1'],
};
const SPY_FIELDS = /^(call_count|callCount|calledOnce|calledTwice|called|notCalled)$/;
const CALL_COUNT = ['.', 'mock', '.', 'calls', '.', 'length'];
/** What a comparison of an index says of the search. */
const FOUND: Record<string, boolean> = { 'equal -1': false, 'less 0': false, 'greater -1': true, 'atLeast 0': true };
const TIMES: Record<string, string> = { calledonce: '1', calledtwice: '2', calledthrice: '3' };

const RESTATEMENTS: readonly Restatement[] = [
  chainerAsMatcher,
  spyFieldAsMatcher,
  callsAsCount,
  itemsAsList,
  propertyAsField,
  statusAsField,
  searchAsMatcher,
  spelledOut,
];

export function withoutIdioms(claim: Claim): Claim[] {
  if (/^called(exactly)?once(exactly)?with/.test(claim.word) && !claim.negated) {
    return ['calledonce', 'calledwith'].flatMap((word) => withoutIdioms({ ...claim, word }));
  }
  const plain = RESTATEMENTS.reduce((current, restate) => restate(current) ?? current, claim);
  const isCall = /^(last|nth)?calledwith(first|match)?$/.test(plain.word) && !plain.negated;
  return isCall ? [plain, ...withoutIdioms({ ...plain, word: 'called' })] : [plain];
}

/** `a.hasNext()` and `a.getName() == b` as a library's own matchers would put them: `hasNext()` and `hasName(b)`. */
export function asNamedMatcher({ relation, negated, operands: [subject = [], ...values] }: Claim): Claim | undefined {
  const steps = splitAt(subject, '.');
  const step = steps.at(-1) ?? [];
  const [link, ...more] = linksOf(step);
  if (!/^(truthy|equal)$/.test(relation) || steps.length < 2 || !link || more.length > 0 || step.at(-1) === ']')
    return undefined;
  const matcher = readMatcher(link.name.replace(/^get(?=[A-Z_])/, ''));
  const operands = [subject.slice(0, -step.length - 1), ...(link.args ?? []), ...values];
  return matcher.relation === 'other' ? { ...matcher, negated: matcher.negated !== negated, operands } : undefined;
}

/** Cypress's `should('not.have.length', 2)`. */
function chainerAsMatcher({
  word,
  operands: [subject = [], [chainer = ''] = [], ...values],
}: Claim): Claim | undefined {
  if (!/^(-|and)$/.test(word) || subject[0] !== 'cy' || !chainer.startsWith('"')) return undefined;
  return { ...readMatcher(chainer), operands: [subject, ...values] };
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

function itemsAsList({ word, negated, operands: [subject = [], ...items] }: Claim): Claim | undefined {
  if (word !== 'containsexactly') return undefined;
  const list = ['listOf', '(', ...items.flatMap((item) => [',', ...item]).slice(1), ')'];
  return { relation: 'equal', negated, word: '', operands: [subject, list] };
}

function propertyAsField({ word, negated, operands: [subject = [], key = [], value] }: Claim): Claim | undefined {
  const name = /^"(\w+)"$/.exec(key.join(''))?.[1];
  if (word !== 'property' || !name) return undefined;
  const field = [...subject, '.', name];
  return { relation: value ? 'equal' : 'defined', negated, word, operands: value ? [field, value] : [field] };
}

/** SuperTest's `expect(200)`. */
function statusAsField({ word, operands: [response = [], code = [], ...rest] }: Claim): Claim | undefined {
  if (word !== 'expect' || !/^[1-5]\d\d$/.test(code.join()) || rest.length > 0) return undefined;
  return { relation: 'equal', negated: false, word: '', operands: [[...response, '.', 'status'], code] };
}

/** `a.indexOf(b) !== -1`, `/b/.test(a)` and `re.search(b, a)`. */
function searchAsMatcher({ relation, negated, operands: [subject = [], value = []] }: Claim): Claim | undefined {
  const { name, args: [first = [], second] = [] } = linksOf(subject).at(-1) ?? {};
  if (subject.at(-1) !== ')') return undefined;
  const operands = second ? [first, second] : [subject.slice(0, -first.length - 4), first];
  if (
    relation === 'truthy' &&
    (second ? subject[0] === 're' && name === 'search' : subject[0] === '/' && name === 'test')
  )
    return { relation: 'matches', negated, word: '', operands: operands.toReversed() };
  const isFound = FOUND[`${relation} ${value.join('')}`];
  if (name !== (second ? 'Index' : 'indexOf') || isFound === undefined) return undefined;
  return { relation: 'contains', negated: negated === isFound, word: '', operands };
}

function spelledOut({ word, negated, operands: [subject = [], ...given] }: Claim): Claim | undefined {
  const shorthand = Object.hasOwn(SHORTHANDS, word) ? SHORTHANDS[word] : undefined;
  if (!shorthand) return undefined;
  const [path, relation, value] = shorthand;
  return {
    relation,
    negated,
    word: '',
    operands: [[...subject, ...tokenize(path)], ...(value ? [[value]] : given)],
  };
}
