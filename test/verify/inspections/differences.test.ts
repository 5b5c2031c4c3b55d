import { FUNCTIONS } from '../../../src/syntax/languages';
import { ChangedFile } from '../../../src/verify/inspections/changed-file';
import { changedLines, changedNodes } from '../../../src/verify/inspections/differences';
import { Version } from '../../../src/verify/inspections/version';

async function edited(before, after) {
  return new ChangedFile('edited', 'test', await Version.parsed('a.js', before), await Version.parsed('a.js', after));
}

test('a line is changed if it is new, repeated once more or commented out, but not if it only moved', async () => {
  const { before, after } = await edited('a();\nb();\nc();\nd();\n', 'b();\na();\nc();\nc();\n/*\nd();\n*/\ne();\n');

  expect(changedLines(before, 'code').map(({ text }) => text)).toEqual(['c();', 'd();']);
  expect(changedLines(after, 'code').map(({ text }) => text)).toEqual(['c();', 'c();', 'e();']);
});

test('a function is changed if its text or what leads up to it differs, and so are those around it', async () => {
  const suite = (second, third) =>
    `describe('all', () => {\n  it('one', () => one());\n  ${second}('two', () => two());\n  it('three', () => ${third}());\n});\n`;
  const { after } = await edited(suite('it', 'three'), suite('it.skip', 'four'));

  expect(changedNodes(after, FUNCTIONS).map(({ line }) => line)).toEqual([1, 3, 4]);
});
