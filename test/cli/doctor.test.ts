import { makeProject } from '../support/project';

test("doctor runs none of a project's commands until they are trusted", async () => {
  const project = await makeProject();
  const before = await project.json('doctor');
  expect(before.ok).toBe(false);
  expect(before.checks.map(({ name }) => name)).not.toContain('gates');
  expect(await project.reins('doctor', '--trust')).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('✓ The branch passes "test".'),
  });
});

test('doctor shows a red gate with its output and its cure, and exits with 1', async () => {
  const project = await makeProject({ files: { 'src/a.txt': 'BROKEN\n' } });
  const { code, stdout } = await project.reins('doctor', '--trust');
  expect(code).toBe(1);
  expect(stdout).toMatch(/✗ .*"test" failed.*\n {2}src\/a.txt:BROKEN\n {2}→ Commit a fix/);
});
