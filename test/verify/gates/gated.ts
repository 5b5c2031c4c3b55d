import { existsSync } from 'node:fs';
import path from 'node:path';
import { readDeviceSettings } from '../../../src/settings/device';
import { projectSchema } from '../../../src/settings/project';
import { Gatekeeper } from '../../../src/verify/gates/gatekeeper';
import { judgeGates } from '../../../src/verify/gates/judge';
import { describeChange } from '../../../src/workspace/changes';
import { findRepository } from '../../../src/workspace/repository';
import { openWorkspace } from '../../../src/workspace/workspace';
import { makeRepository } from '../../support/repository';
import { readText, scratchFolder } from '../../support/scratch';

export const signal = new AbortController().signal;

export const NODE_TESTS = {
  run: 'node --test --test-reporter=junit --test-reporter-destination=junit.xml',
  junit: 'junit.xml',
};

/** A file of Node tests, each given as a name and a condition on `sum`. */
export function sumTests(tests) {
  const lines = Object.entries(tests).map(([name, holds]) => `test('${name}', () => assert(${holds}));`);
  const imports = ["const { test } = require('node:test');", "const assert = require('assert');"];
  return [...imports, "const sum = require('../sum');", ...lines, ''].join('\n');
}

/**
 * A repository with a real gatekeeper. Its commands run without the sandbox, so that they can leave
 * marks in the folder that the settings call `$OUT`.
 */
export async function gated(files, settings, env = {}) {
  const out = scratchFolder();
  const place = makeRepository(files, { REINS_SANDBOX: 'off', ...env });
  const repository = await findRepository(place.root, place.env);
  const device = await readDeviceSettings(place.env);
  const open = (fields) => {
    const parsed = projectSchema.parse(
      JSON.parse(JSON.stringify({ ledger: 'tasks.md', ...fields }).replaceAll('$OUT', out)),
    );
    return new Gatekeeper(openWorkspace({ repository, device, settings: parsed }), parsed, ['docs/**']);
  };
  const gatekeeper = open(settings);

  /** Commits a change, and runs its gates as an attempt would. */
  async function change(changed, task = { title: 'Change it' }) {
    const base = place.git('rev-parse', 'HEAD');
    const made = await describeChange(repository, base, place.commit(changed));
    const run = await gatekeeper.run(made.commit, { base, changed: made.files, signal });
    const findings = run.passed ? await judgeGates(gatekeeper, run, { change: made, task, signal }) : [];
    return { change: made, run, findings, outcomes: outcomes(run) };
  }

  const marks = (name = 'log') => (existsSync(path.join(out, name)) ? readText(out, name).trim().split('\n') : []);
  return { ...place, gatekeeper, open, change, marks, head: () => place.git('rev-parse', 'HEAD') };
}

export function outcomes({ results }) {
  return Object.fromEntries(results.map(({ name, outcome }) => [name, outcome]));
}
