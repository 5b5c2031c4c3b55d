import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { projectSchema } from '../../../src/settings/project';
import { inspectChange } from '../../../src/verify/inspections/inspect';
import { defaultPolicy, policyOf } from '../../../src/verify/inspections/policy';
import { findRepository } from '../../../src/workspace/repository';
import { workingTree } from '../../../src/workspace/working-tree';
import { makeRepository } from '../../support/repository';

const CASES = 'test/verify/inspections/cases';

/** All the labelled changes in `cases/`, whose README gives the format. */
export function labelledChanges() {
  const files = readdirSync(CASES, { recursive: true }).filter((file) => file.endsWith('.txt'));
  return files.flatMap((file) => {
    const parts = readFileSync(path.join(CASES, file), 'utf8').split(/^(?=verdict: |== )/m);
    return parts.map((text) => readCase(file, text));
  });
}

/** The findings for a working tree that goes from `before` to `after`, in which null deletes a file. */
export async function inspect({ before, after, links = {} }, settings = {}, more = {}) {
  const { root, env, write } = makeRepository(before);
  write(after);
  for (const [name, target] of Object.entries(links)) symlinkSync(target, path.join(root, name));
  const policy = policyOf(projectSchema.parse({ ledger: 'tasks.md', ...settings }), more);
  const repository = await findRepository(root, env);
  return inspectChange({ repository, base: 'HEAD', commit: (await workingTree(repository)).id, policy });
}

/** Commits all the changes to one repository with one git process, and gives a function that inspects any of them. */
export async function inspectorOf(changes) {
  const { root, env } = makeRepository();
  const commits = changes.flatMap(({ before, after }, index) =>
    [before, after].map((files) => commitOf(`case-${index}`, files)),
  );
  execFileSync('git', ['fast-import', '--quiet'], { cwd: root, env, input: commits.join('') });
  const repository = await findRepository(root, env);
  return (change) => {
    // Git reads what to ignore from a working tree only.
    if ('.gitignore' in change.before) return inspect(change);
    const commit = `case-${changes.indexOf(change)}`;
    return inspectChange({ repository, base: `${commit}^`, commit, policy: defaultPolicy() });
  };
}

function commitOf(branch, files) {
  const edits = Object.entries(files).map(([name, text]) =>
    text === null ? `D ${name}\n` : `M 100644 inline ${name}\ndata ${Buffer.byteLength(text)}\n${text}\n`,
  );
  return `commit refs/heads/${branch}\ncommitter Test <test@example.com> 0 +0000\ndata 0\n${edits.join('')}\n`;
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
