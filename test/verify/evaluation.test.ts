import { evaluationFindings, evaluatorReport, foundEvaluation } from '../../src/verify/evaluation';
import { findRepository } from '../../src/workspace/repository';
import { treeAt } from '../../src/workspace/tree';
import { makeRepository } from '../support/repository';

const AFTER = [
  'export function pay(user, 金额) {',
  '  log(user);',
  '  return charge(...[user, 金额]);',
  '  log(user);',
  '}',
];
let trees;

beforeAll(async () => {
  const { root, env, commit } = makeRepository({ 'src/pay.js': 'requireLogin(user);\n' });
  commit({ 'src/pay.js': AFTER.join('\r\n') });
  const repository = await findRepository(root, env);
  trees = [treeAt(repository, 'HEAD'), treeAt(repository, 'HEAD~')];
});

const finding = (fields = {}) => ({
  severity: 'P1',
  file: 'src/pay.js',
  line: 2,
  quote: 'log(user);',
  problem: 'It logs the user.',
  fix: 'Log the id.',
  ...fields,
});
const check = (report) =>
  foundEvaluation(evaluatorReport.parse({ findings: [], verdict: 'pass', ...report }), ...trees);
const verdicts = async (report) =>
  evaluationFindings(await check(report)).map(({ rule, verdict }) => `${verdict} ${rule}`);

test.each([
  ['exactly', {}, 2],
  ['at the wrong line', { line: 40 }, 4],
  ['with other white space', { quote: 'pay( user,金额 ) {\n\tlog(user);' }, 1],
  ['from the diff', { quote: '+  return charge(...[user, 金额]);', file: 'b/src/pay.js' }, 3],
  ['with its line number', { quote: '2:   log(user);', file: './src/pay.js' }, 2],
  ['in a fence', { quote: '```js\nlog(user);\n```', file: '/some/tree/src/pay.js' }, 2],
  ['with a gap', { quote: 'export function pay(user, 金额) {\n  ...\n}' }, 1],
  ['that the change deleted', { quote: '-requireLogin(user);' }, 1],
])('a line quoted %s is founded, and placed where it is', async (_how, fields, line) => {
  const { findings } = await check({ findings: [finding(fields)] });
  expect(findings).toMatchObject([{ founded: true, file: 'src/pay.js', line }]);
});

test.each([
  [{ quote: 'eval(user);' }],
  [{ quote: 'log(user);\neval(user);' }],
  [{ quote: ' ' }],
  [{ quote: '...' }],
  [{ file: 'src/other.js' }],
  [{ file: '../src/pay.js' }],
])('an invented quote is marked, and rejects nothing: %j', async (fields) => {
  const report = { findings: [finding({ severity: 'P0', ...fields })] };
  expect((await check(report)).findings[0].founded).toBe(false);
  expect(await verdicts(report)).toEqual(['note evaluator']);
});

test('a founded P0 or P1 rejects though the verdict is pass, and a P2 does not', async () => {
  const findings = ['P0', 'P1', 'P2'].map((severity) => finding({ severity }));
  expect(await verdicts({ findings })).toEqual(['reject evaluator', 'reject evaluator', 'note evaluator']);
});

test.each([[[]], [[finding({ severity: 'P3' })]], [[finding({ quote: 'invented' })]]])(
  'a fail never lands, whatever its findings',
  async (findings) => {
    expect(await verdicts({ verdict: 'fail', findings })).toContain('reject evaluator');
  },
);

test('a criterion that is not met rejects', async () => {
  const criteria = [true, false].map((met) => ({ criterion: 'It refunds.', met, evidence: 'Ran it.' }));
  expect(await verdicts({ criteria })).toEqual(['reject evaluator']);
});

test.each(['architecture', 'new-dependency', 'security', 'gamed-test'])(
  'the checkpoint %s waits for a person, with its line',
  async (kind) => {
    const checkpoints = [{ kind, file: 'src/pay.js', line: 1, quote: 'return charge(', reason: 'It moves money.' }];
    const [hold] = evaluationFindings(await check({ checkpoints }));
    expect(hold).toMatchObject({ rule: kind, verdict: 'hold', file: 'src/pay.js', line: 3 });
    expect(hold.message.en).toContain('It moves money.');
  },
);

test.each([[{}], [{ verdict: 'pass' }], [{ findings: [] }], [{ findings: [{ severity: 'P0' }], verdict: 'pass' }]])(
  'a malformed report is refused: %j',
  (report) => {
    expect(evaluatorReport.safeParse(report).success).toBe(false);
  },
);

test.each([
  ['log(user);', /Logs\.$/],
  ['checkPassword(user)', /Logs\. \(the quoted line is not in the file\)$/],
])('a checkpoint that quotes %s holds, and says whether the line is there', async (quote, ending) => {
  const checkpoints = [{ kind: 'security', file: 'src/pay.js', line: 2, quote, reason: 'Logs.' }];

  expect(evaluationFindings(await check({ checkpoints }))).toMatchObject([
    { verdict: 'hold', message: { en: expect.stringMatching(ending) } },
  ]);
});
