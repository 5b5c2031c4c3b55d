import { loadLibrary, vaultCommands } from '../../src/skills/library';
import { weightedScore, weightsFor } from '../../src/skills/rubric';
import { writes } from '../../src/skills/skill';

const vault = (files) => ({
  folder: 'docs',
  notes: Object.fromEntries(Object.entries(files).map(([file, text]) => [`skills/${file}`, text])),
});
const note = (name, fields = '', body = 'Do it.') =>
  `---\nname: ${name}\ndescription: Mine.\n${fields}\n---\n${body}\n`;
const skill = (name, fields, body) => ({ [`${name}/SKILL.md`]: note(name, fields, body) });
const workflow = (fields) => ({ 'workflows/own.md': note('own', fields) });
const stagesOf = (files) => loadLibrary(vault(files)).workflow('own').stages;

describe('the built-in workflows', () => {
  const library = loadLibrary(vault({}));

  test.each(library.workflowNames())('%s gives each stage the inputs that it needs, and ends in a judge', (name) => {
    const { stages } = library.workflow(name);
    for (const [index, { skill: each, when }] of stages.entries()) {
      const sure = stages.slice(0, index).filter((earlier) => !earlier.when || `${earlier.when}` === `${when}`);
      const needed = each.inputs.filter(({ required }) => required).map((input) => input.name);
      expect(sure.flatMap((earlier) => earlier.skill.outputs)).toEqual(expect.arrayContaining(needed));
    }
    const lastJudge = stages.findLastIndex((stage) => stage.skill.kind === 'judge');
    expect(lastJudge).toBeGreaterThan(stages.findLastIndex((stage) => writes(stage.skill)));
  });

  test('use skills that all load, and name no commands to trust', () => {
    for (const name of library.skillNames()) expect(library.skill(name).procedure).not.toContain('## Trigger');
    expect(vaultCommands(vault({}))).toEqual([]);
  });
});

describe('a skill', () => {
  test('needs only what the Agent Skills format does, and then may only read', () => {
    const library = loadLibrary(vault(skill('mine', 'license: MIT\nmetadata: {author: me}')));
    expect(library.skill('mine')).toMatchObject({ role: 'mine', version: '1', tools: ['read', 'search'] });
  });

  test('reads the same with a byte order mark and Windows line ends', () => {
    const text = note('mine', 'inputs: 10-product-spec?', '## Trigger\nAlways.\n\n## Steps\nDo it.');
    const read = (saved) => loadLibrary(vault({ 'mine/SKILL.md': saved })).skill('mine');
    expect(read(`\uFEFF${text.replaceAll('\n', '\r\n')}`)).toEqual(read(text));
    expect(read(text)).toMatchObject({ procedure: '## Steps\nDo it.', inputs: [{ required: false }] });
  });

  test('starts with the skills that it includes, each once, even in a circle', () => {
    const files = {
      ...skill('a', 'includes: [b, c]', 'A'),
      ...skill('b', 'includes: [c]', 'B'),
      ...skill('c', 'includes: [a]', 'C'),
    };
    expect(loadLibrary(vault(files)).skill('a').procedure).toBe('C\n\nB\n\nA');
  });

  test('may name a folder among its write paths, however it is spelt', () => {
    const { writePaths } = loadLibrary(vault(skill('mine', 'write-paths: [./a/, b, c.md, d/*]'))).skill('mine');
    expect(writePaths).toEqual(['a/**', 'b', 'b/**', 'c.md', 'd/*']);
  });

  test('shows its commands for trust', () => {
    const commands = vaultCommands(vault(skill('mine', 'commands: [npm test]\ngates: make lint')));
    expect(commands.map(({ command }) => command)).toEqual(['npm test', 'make lint']);
  });
});

test.each([
  [skill('mine', 'tier: top\nalowed-tools: read'), 'docs/skills/mine/SKILL.md:5: alowed-tools'],
  [skill('mine', 'allowed-tools: read Bash'), 'docs/skills/mine/SKILL.md:4: allowed-tools'],
  [skill('mine', 'token-budget: 900000'), 'SKILL.md:4: token-budget'],
  [skill('mine', 'includes: [nothing]'), 'no skill called "nothing"'],
  [{ 'mine/SKILL.md': note('other') }, 'Its name must be "mine"'],
  [skill('evaluator', 'allowed-tools: read'), 'must have "kind: judge"'],
  [skill('mine', 'kind: judge\nallowed-tools: edit'), 'may not alter the change'],
  [skill('mine', 'kind: judge\nrole: generator'), 'may not judge its own work'],
  [workflow('stages: [generater]'), 'docs/skills/workflows/own.md: There is no skill called "generater"'],
  [workflow('stages:\n  - skill: generator\n    confrim: true'), 'own.md:6: stages.0.confrim'],
  [workflow('stages: [generator, generator]'), 'listed twice'],
  [workflow('stages: [generator]\nretry-from: planner'), 'not a stage'],
  [{ 'rubric.md': '---\nweights: {craft: -1}\n---\n' }, 'docs/skills/rubric.md:2: weights.craft'],
])('a fault is reported with its place: %j', (files, message) => {
  expect(() => loadLibrary(vault(files))).toThrow(message);
});

test.each([
  '[generator]',
  '[evaluator, generator]',
  '[generator, {skill: evaluator, when: never}]',
  '[generator, evaluator, doc-scribe]',
])('no workflow can skip verification: %s', (stages) => {
  expect(stagesOf(workflow(`stages: ${stages}`)).at(-1)).toEqual({ skill: expect.objectContaining({ kind: 'judge' }) });
});

test('the built-in rubric scores only where it asks to, and exploration weighs novelty most', () => {
  const rubric = loadLibrary(vault({})).rubric();
  expect(weightsFor(rubric, 'quick')).toEqual({});
  expect(Object.keys(weightsFor(rubric, 'standard'))).toEqual(['design', 'originality', 'craft', 'functionality']);
  expect(weightedScore({ novelty: 5, craft: 1, unasked: 5 }, weightsFor(rubric, 'explore'))).toBe(4);
  expect(weightedScore({}, weightsFor(rubric, 'standard'))).toBeUndefined();
});
