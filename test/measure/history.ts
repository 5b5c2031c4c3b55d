import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { verbatim } from '../../src/i18n/phrase';
import { finish, makeProject, writes } from '../support/project';

export const SKILL = 'docs/skills/generator/SKILL.md';
export const REWORDING = {
  kind: 'skill',
  skill: 'generator',
  old: 'Run the checks and',
  new: 'Try an empty list, run the checks and',
};
export const propose = (...amendments) =>
  finish({
    summary: 'Empty lists are forgotten.',
    proposals: amendments.map((amendment) => ({
      title: 'Mind | empty lists',
      why: 'Twice.',
      cases: ['H1', 'H2'],
      amendment,
    })),
  });

/** A project whose journal holds finished tasks, each of which a person sent back once. */
export async function withHistory(count, { retrospective = () => propose(REWORDING), ...options } = {}) {
  const generator = (turn) =>
    turn.role === 'retrospective' ? retrospective(turn) : writes(turn.turn, { [`src/${turn.task}.txt`]: 'done\n' });
  const project = await makeProject({ generator, ...options });
  const feedback = {
    kind: 'rejection',
    reasons: [{ rule: 'sent-back', message: verbatim('It fails on an empty list.') }],
  };
  const events = Array.from({ length: count }, (_, index) =>
    [
      { type: 'stage-started', stage: { skill: 'generator', version: '1' }, context: [] },
      { type: 'attempt-ended', outcome: 'rejected', phase: { kind: 'queued' }, feedback, spent: true },
      { type: 'moved', phase: { kind: 'finished' } },
      { type: 'recorded', notes: [] },
    ].map((event) => `${JSON.stringify({ v: 1, at: '2024-03-16T10:00:00.000Z', task: `H${index + 1}`, ...event })}\n`),
  );
  const folder = path.join(project.root, '.git/reins/journal');
  mkdirSync(folder, { recursive: true });
  writeFileSync(path.join(folder, '2024-03-16.jsonl'), events.flat().join(''));
  return { ...project, has: (file) => existsSync(path.join(project.root, file)) };
}
