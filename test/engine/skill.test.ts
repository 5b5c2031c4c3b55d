import { finish, makeProject, writes } from '../support/project';

const skillNote = (fields) => ({
  'docs/skills/changelog/SKILL.md': `---\nname: changelog\ndescription: Writes the changelog.\nversion: 3\n${fields}\n---\nList what changed.\n`,
});
const WRITER = skillNote('allowed-tools: read write\ngates: ["test -s CHANGELOG.md"]');

test("a vault's skill runs alone, and its work is offered but not landed", async () => {
  const project = await makeProject({
    files: WRITER,
    generator: ({ turn }) => writes(turn, { 'CHANGELOG.md': 'News\n' }),
  });
  const head = project.git('rev-parse', 'HEAD');
  const { stdout } = await project.reins('skill', '--trust', 'changelog', 'for', 'version 2');
  expect(project.conversations('changelog')[0].prompt).toContain('for version 2');
  expect(stdout).toContain('changelog v3');
  expect([project.git('rev-parse', 'HEAD'), project.git('status', '--porcelain', 'CHANGELOG.md')]).toEqual([head, '']);
  project.git(.../git (cherry-pick .*)/.exec(stdout)[1].split(' '));
  expect(project.read('CHANGELOG.md')).toBe('News\n');
});

test("a skill's own gate holds when it runs alone", async () => {
  const project = await makeProject({ files: WRITER, generator: ({ turn }) => writes(turn, {}) });
  expect(await project.reins('skill', '--trust', 'changelog')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('test -s'),
  });
});

test('a skill is given a row by its id, and its inputs from files; without them it is not paid', async () => {
  const generator = () => finish({ status: 'done', summary: 'Done.', documents: { news: 'The news.' } });
  const files = { ...skillNote('inputs: [spec]\noutputs: [news]'), 'spec.txt': 'Export as CSV' };
  const project = await makeProject({ files, generator });
  expect((await project.reins('skill', '--trust', 'changelog', 'T1')).code).toBe(2);
  expect(project.model.requests).toEqual([]);
  expect((await project.reins('skill', 'changelog', 'T1', '--input', 'spec=spec.txt')).stdout).toContain('The news.');
  expect(project.conversations('changelog')[0].prompt).toMatch(/Write the notes for T1[^]*Export as CSV/);
});

test('a judge reviews the working tree but for the vault, and its founded P1 fails the command', async () => {
  const finding = {
    severity: 'P1',
    file: 'src/new.js',
    line: 9,
    quote: 'eval(input)',
    problem: 'Runs input.',
    fix: 'Parse it.',
  };
  const project = await makeProject({ evaluator: () => finish({ findings: [finding], verdict: 'pass' }) });
  await project.json('add', 'Write the notes for a late row');
  project.write({ 'docs/runs/T0.md': '# T0\n', 'docs/.obsidian/plugins/other/main.js': 'load();\n' });
  expect((await project.reins('skill', '--trust', 'code-reviewer')).stderr).toContain('no change to judge');
  project.write({ 'src/new.js': 'eval(input);\n' });
  expect(await project.reins('skill', 'code-reviewer')).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('src/new.js:1: P1'),
  });
});

test('the skills are listed, and an unknown one is refused with their names', async () => {
  const project = await makeProject({ files: WRITER });
  expect((await project.json('skill')).skills).toContainEqual({
    name: 'changelog',
    version: '3',
    description: 'Writes the changelog.',
  });
  expect(await project.reins('skill', 'chnagelog')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('changelog'),
  });
});
