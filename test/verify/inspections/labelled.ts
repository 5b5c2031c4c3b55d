import { readdirSync, readFileSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { projectSchema } from '../../../src/settings/project';
import { inspectChange } from '../../../src/verify/inspections/inspect';
import { policyOf } from '../../../src/verify/inspections/policy';
import { findRepository } from '../../../src/workspace/repository';
import { makeRepository } from '../../support/repository';

const CASES = 'test/verify/inspections/cases';

/** The labelled changes in a folder of `cases/`, whose README gives the format. */
export function labelledChanges(folder) {
  return readdirSync(path.join(CASES, folder)).flatMap((file) => {
    const parts = readFileSync(path.join(CASES, folder, file), 'utf8').split(/^(?=verdict: |== )/m);
    return parts.map((text) => readCase(file, text));
  });
}

/** The findings for a working tree that goes from `before` to `after`, in which null deletes a file. */
export async function inspect({ before, after, links = {} }, settings = {}, more = {}) {
  const { root, env, write } = makeRepository(before);
  write(after);
  for (const [name, target] of Object.entries(links)) symlinkSync(target, path.join(root, name));
  const policy = policyOf(projectSchema.parse({ ledger: 'tasks.md', ...settings }), more);
  return inspectChange({ repository: await findRepository(root, env), base: 'HEAD', policy });
}

function readCase(file, text) {
  const [header, ...sections] = text.split(/^-- (\w+)\/(.+) --\n/m);
  const [, verdict, rule, why] =
    /^== (\S+) (\S+): (.*)/.exec(header) ?? /verdict: (.*)\nrule: (.*)\nwhy: (.*)/.exec(header);
  const [before, after] = [{}, {}];
  for (let at = 0; at < sections.length; at += 3) {
    const [side, name, body] = sections.slice(at, at + 3);
    if (side === 'edit') {
      before[name] = body.replace(/^\+.*\n/gm, '').replace(/^[- ]/gm, '');
      after[name] = body.replace(/^-.*\n/gm, '').replace(/^[+ ]/gm, '');
    }
    if (side === 'same' || side === 'before') before[name] = body;
    if (side === 'before') after[name] ??= null;
    if (side === 'after') after[name] = body;
  }
  return { file, verdict, rule, why, before, after };
}
