import { verbatim } from '../../src/i18n/phrase';
import { statsOf } from '../../src/review/stats';
import { Tally } from '../../src/review/stats-tally';

const stage = (skill, version = '1', role = skill) => ({ skill, version, role, tier: 'mid' });
const [GENERATOR, GENERATOR_2, EVALUATOR] = [stage('generator'), stage('generator', '2'), stage('evaluator')];
const rejection = (rule) => ({ kind: 'rejection', reasons: [{ rule, message: verbatim(rule) }] });
const phase = (kind) => ({ phase: { kind } });

const started = (module) => ({ type: 'attempt-started', title: 'A task', module, ...phase('working') });
const staged = (stage, tokens) => ({ type: 'stage-started', stage, context: [{ tokens }] });
const called = (stage, model, costUsd, [input, cacheRead, output]) => ({
  type: 'call',
  stage,
  call: { model, costUsd, usage: { input, cacheRead, cacheWrite: 0, output } },
});
const ended = (outcome, kind, more) => ({ type: 'attempt-ended', outcome, ...phase(kind), ...more });
const used = (stage, model, uses) => ({ stage, model, uses });
const landed = { type: 'landing-ended', ...phase('finished') };

/** From `[second, task, event]`. */
function statsFor(lines) {
  const tally = new Tally();
  for (const [second, task, event] of lines) tally.add({ ...event, task, at: new Date(second * 1000).toISOString() });
  return statsOf(tally);
}

// A lands at once, B on its retry, C after an approval, and D asks. E meets a fault of the back end.
const NIGHT = [
  [0, 'A', started('auth')],
  [1, 'A', staged(GENERATOR, 600)],
  [2, 'B', started('auth')],
  [3, 'B', staged(GENERATOR, 500)],
  [4, 'A', called(GENERATOR, 'mid', 1, [1000, 0, 100])],
  [5, 'A', called(GENERATOR, 'mid', 0.5, [200, 1000, 100])],
  [6, 'B', called(GENERATOR, 'mid', 1, [800, 0, 200])],
  [7, 'A', staged(EVALUATOR, 300)],
  [8, 'A', called(EVALUATOR, 'mid', 0.5, [500, 0, 50])],
  [
    10,
    'A',
    ended('passed', 'verified', {
      actions: [used(GENERATOR, 'mid', { read: 2, search: 1, edit: 1, run: 5 }), used(EVALUATOR, 'mid', { read: 1 })],
      score: 4,
    }),
  ],
  [11, 'A', landed],
  [
    12,
    'B',
    ended('rejected', 'queued', { actions: [used(GENERATOR, 'mid', { write: 1 })], feedback: rejection('gate') }),
  ],
  [20, 'B', started('auth')],
  [21, 'B', staged(GENERATOR, 500)],
  [22, 'B', called(GENERATOR, 'top', 4, [500, 1000, 500])],
  [40, 'B', ended('passed', 'verified', { actions: [used(GENERATOR, 'top', { read: 2, edit: 2 })] })],
  [41, 'B', landed],
  [50, 'C', started('ui')],
  [51, 'C', staged(GENERATOR_2, 0)],
  [52, 'C', called(GENERATOR_2, 'mid', 1, [400, 0, 100])],
  [53, 'C', staged(stage('doc-scribe'), 100)],
  [54, 'C', called(stage('doc-scribe'), 'cheap', 0.25, [300, 0, 100])],
  [55, 'C', ended('held', 'held', { score: 3 })],
  [60, 'D', started('ui')],
  [65, 'D', ended('asked', 'asked')],
  [70, 'E', started()],
  [73, 'E', ended('fault', 'queued')],
  [80, undefined, called(stage('request-sorter'), 'cheap', 0.75, [300, 0, 50])],
  [9000, 'C', { type: 'decided', action: 'approve', ...phase('verified') }],
  [9001, 'C', landed],
];

test('the figures of a known night are those worked out on paper', () => {
  expect(statsFor(NIGHT)).toMatchObject({
    tried: 4,
    landed: 3,
    firstPassRate: 0.5,
    interventionRate: 0.5,
    costUsd: 9,
    costPerLandedUsd: 2.75,
    timePerLandedMs: 53_000 / 3,
    reads: 6,
    writes: 4,
    cacheHitRate: 1 / 3,
    score: 3.5,
    tokens: { context: 2000, generation: 2200, evaluation: 250, fixLoops: 2000, docs: 400, other: 350 },
  });
});

test('each skill version, model and module has figures of its own', () => {
  const { bySkill, byModel, byModule } = statsFor(NIGHT);
  const brief = (row) => [row.name, row.coverage, row.firstPassRate, row.interventionRate, row.costPerLandedUsd];
  expect(bySkill.map(brief)).toEqual([
    ['generator v1', 0.5, 0.5, 0, 3.25],
    ['doc-scribe v1', 0.25, 1, 1, 0.25],
    ['evaluator v1', 0.25, 1, 0, 0.5],
    ['generator v2', 0.25, 1, 1, 1],
  ]);
  expect(byModel.map(brief)).toEqual([
    ['mid', 0.75, 2 / 3, 1 / 3, 4 / 3],
    ['cheap', 0.25, 1, 1, 0.25],
    ['top', 0.25, 0, 0, 4],
  ]);
  expect(byModule.map(brief)).toEqual([
    ['auth', 0.5, 0.5, 0, 3.5],
    ['ui', 0.5, 0.5, 1, 1.25],
  ]);
});

test('reads and writes count toward the skill and the model that made them', () => {
  const { bySkill, byModel } = statsFor(NIGHT);
  const uses = (rows, wanted) => rows.filter(({ name }) => name === wanted).flatMap((row) => [row.reads, row.writes]);
  expect([uses(bySkill, 'generator v1'), uses(bySkill, 'evaluator v1'), uses(byModel, 'top')]).toEqual([
    [5, 4],
    [1, 0],
    [2, 2],
  ]);
});

test('a revert takes back a first pass, and a conflict does not', () => {
  const work = (task) => [
    [0, task, started()],
    [1, task, ended('passed', 'verified')],
  ];
  const figures = statsFor([
    ...work('A'),
    ...work('B'),
    [2, 'A', landed],
    [2, 'B', { type: 'landing-ended', ...phase('queued'), feedback: rejection('conflict') }],
    [3, 'B', landed],
    [4, 'A', { type: 'decided', action: 'revert', ...phase('queued'), feedback: rejection('sent-back') }],
  ]);
  expect(figures).toMatchObject({ tried: 2, landed: 1, firstPassRate: 0.5, interventionRate: 0.5 });
});

test('the hours between a kill and the next start are not working time', () => {
  const figures = statsFor([
    [0, 'A', started()],
    [5, 'A', staged(GENERATOR, 0)],
    [30_000, 'A', ended('interrupted', 'queued')],
    [30_001, 'A', started()],
    [30_003, 'A', ended('passed', 'verified')],
    [30_004, 'A', landed],
  ]);
  expect(figures).toMatchObject({ timePerLandedMs: 7000, firstPassRate: 1 });
});

test('with no history the three promised fields are zero', () => {
  expect(statsFor([])).toMatchObject({ firstPassRate: 0, interventionRate: 0, costUsd: 0, costPerLandedUsd: null });
});
