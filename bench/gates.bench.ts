// Reins's own time around a gate that does nothing, and around reading a large JUnit report.
import { parseJunit } from '../src/verify/gates/junit';
import { removeScratchFolders } from '../test/support/scratch';
import { gated, signal } from '../test/verify/gates/gated';
import { medianMs, printTable } from './measure';

const ROUNDS = 7;

async function aroundGate(fileCount) {
  const files = Array.from({ length: fileCount }, (_, index) => [`src/${index % 100}/${index}.js`, `${index}\n`]);
  const settings = { gates: { test: 'true' } };
  const project = await gated(Object.fromEntries(files), settings);
  await project.gatekeeper.run(project.head(), { signal });
  const commits = Array.from({ length: ROUNDS }, (_, round) => project.commit({ 'src/new.js': `${round}\n` }));
  const runOn = (gatekeeper, round) => gatekeeper.run(commits[round], { signal });
  return {
    files: fileCount,
    'new tree, ms': await medianMs((round) => runOn(project.gatekeeper, round), ROUNDS),
    'cached on disk, ms': await medianMs((round) => runOn(project.open(settings), round), ROUNDS),
    'asked again, ms': await medianMs(() => runOn(project.gatekeeper, 0), ROUNDS),
  };
}

async function readingReport(tests) {
  const cases = Array.from(
    { length: tests },
    (_, index) => `<testcase classname="a.b" name="test ${index}" time="0"/>`,
  );
  const xml = `<testsuite>${cases.join('\n')}</testsuite>`;
  return { tests, 'reading JUnit, ms': await medianMs(() => parseJunit(xml)) };
}

printTable([await aroundGate(100), await aroundGate(10_000)]);
printTable([await readingReport(1000), await readingReport(10_000), await readingReport(100_000)]);
removeScratchFolders();
