import { readFrontMatter } from '../../src/settings/front-matter';
import { projectSchema } from '../../src/settings/project';

const read = (note) => readFrontMatter('docs/reins.md', note, projectSchema);
const NOTE = '---\nledger: tasks.md\ngates:\n  test: npm test\n---\n# Settings\n';

test('only the ledger and the gates need saying', () => {
  expect(read(NOTE)).toMatchObject({
    gates: { test: { run: 'npm test' } },
    jobs: 3,
    budget: { task: 3, day: 30 },
    limits: { attempts: 3 },
  });
});

test.each([
  ['CRLF and a BOM', `\uFEFF${NOTE.replaceAll('\n', '\r\n')}`],
  ['a property left empty', NOTE.replace('gates:', 'setup:\ngates:')],
  ["Obsidian's own properties", NOTE.replace('gates:', 'tags: [project]\naliases:\n  - Settings\ngates:')],
  ['nothing after the fence', NOTE.replace('\n# Settings\n', '')],
])('a note with %s reads the same', (_name, note) => {
  expect(read(note)).toEqual(read(NOTE));
});

test.each([
  ['a misspelt field', NOTE.replace('ledger', 'legder'), /reins\.md:2: legder: /],
  ['a misspelt nested field', NOTE.replace('npm test', '\n    run: x\n    cdw: y'), /reins\.md:6: gates\.test\.cdw: /],
  ['a cap below zero', NOTE.replace('gates:', 'budget: {day: -1}\ngates:'), /reins\.md:3: budget\.day: /],
  ['broken YAML', NOTE.replace('npm test', 'a: b'), /reins\.md:4: /],
])('%s is reported with its line', (_name, note, message) => {
  expect(() => read(note)).toThrow(message);
});
