import { readFileSync } from 'node:fs';
import { documents, DOUBLE, frontMatter, taskWith } from './harness';

/** The skill and the workflow that the manual walks through. */
function fromManual() {
  const examples = readFileSync('docs/skills.md', 'utf8').matchAll(
    /`docs\/(skills\/\S+\.md)`:\n\n```markdown\n([^]+?)```/g,
  );
  return Object.fromEntries([...examples].map(([, file, text]) => [file, text]));
}

const withChangelog = (script) =>
  taskWith({ notes: fromManual(), task: { workflow: 'logged' }, roles: { changelog: script } });
const ENTRY = { write: { 'CHANGELOG.md': '## Unreleased\n- Numbers can be doubled.\n' } };

test('a skill and a workflow are added with Markdown alone, and the change is still verified', async () => {
  const t = await withChangelog(ENTRY);
  expect(await t.attempt()).toEqual({ kind: 'passed' });
  expect(t.roles()).toEqual(['generator', 'changelog', 'evaluator']);
  expect(t.progress().change.files).toEqual(['CHANGELOG.md', ...Object.keys(DOUBLE)]);
  expect(t.progress().files['50-final-summary']).toContain('changelog v1');
});

test('a stage runs only for the paths that its workflow names', async () => {
  const t = await withChangelog(ENTRY);
  t.job.notes.notes['skills/workflows/logged.md'] = fromManual()['skills/workflows/logged.md'].replace('src/', 'lib/');
  await t.attempt();
  expect(t.roles()).toEqual(['generator', 'evaluator']);
});

test('a skill that writes outside its paths is stopped, even through a command', async () => {
  const t = await withChangelog({ ...ENTRY, run: 'echo "// mine" >> src/add.js' });
  const { notes } = t.job.notes;
  notes['skills/changelog/SKILL.md'] = notes['skills/changelog/SKILL.md'].replace('edit write', 'edit write run');
  expect(await t.attempt()).toMatchObject({ kind: 'rejected', reasons: [{ rule: 'write-paths', file: 'src/add.js' }] });
  expect(t.progress()).toMatchObject({ finished: ['generator'], change: { files: Object.keys(DOUBLE) } });
});

test("a skill's own gate is enforced, whatever it reports", async () => {
  const t = await withChangelog({ write: { 'CHANGELOG.md': 'Nothing.\n' } });
  expect(await t.attempt()).toMatchObject({ kind: 'rejected', reasons: [{ rule: 'skill-gate' }] });
});

test("a vault's skill replaces the built-in one", async () => {
  const fields = 'name: generator\ndescription: Mine.\nversion: 7\nallowed-tools: write';
  const t = await taskWith({ notes: { 'skills/generator/SKILL.md': frontMatter(fields, 'Write like a poet.') } });
  await t.attempt();
  expect(JSON.stringify(t.conversations()[0].body.system)).toContain('Write like a poet.');
  expect(t.progress().files['30-generation-report']).toContain('generator v7');
});

test('a missing input is reported before a token is spent', async () => {
  const notes = { 'skills/workflows/own.md': frontMatter('name: own\ndescription: d\nstages: [arch-designer]') };
  const t = await taskWith({ notes, task: { workflow: 'own' } });
  expect((await t.attempt()).reasons[0].message.en).toContain('needs 10-product-spec');
  expect(t.roles()).toEqual([]);
});

test('a workflow that changes nothing is not done until a person says so', async () => {
  const notes = { 'skills/workflows/own.md': frontMatter('name: own\ndescription: d\nstages: [spec-writer]') };
  const roles = { 'spec-writer': documents({ '10-product-spec': 'A spec.' }) };
  const t = await taskWith({ notes, task: { workflow: 'own' }, roles });
  expect(await t.attempt()).toMatchObject({ kind: 'held', reasons: [{ rule: 'no-change' }] });
  expect(await t.approve()).toEqual({ kind: 'passed' });
});

test('a broken skill stops the work with its line, and spends no attempt', async () => {
  const t = await taskWith({ notes: { 'skills/mine/SKILL.md': frontMatter('name: mine\ndescription: d\nteir: top') } });
  expect((await t.attempt()).fault.message.en).toMatch(/^docs\/skills\/mine\/SKILL\.md:4: teir/);
});
