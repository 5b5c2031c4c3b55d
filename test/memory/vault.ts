import { readdirSync } from 'node:fs';
import path from 'node:path';
import { assembleContext } from '../../src/context/assemble';
import { notesOf } from '../../src/engine/notes/notes';
import { openProject } from '../../src/engine/project';
import { makeRepository } from '../support/repository';

/** A set-up repository with these files, and the ways to look at its notes and at a task's context. */
export async function makeVault(files = {}, host = {}) {
  const repo = makeRepository({
    'docs/reins.md': '---\nledger: tasks.md\ngates: {}\n---\n',
    'docs/tasks.md': '| ID | Task | Status |\n|---|---|---|\n| T1 | Refresh the login token | todo |\n',
    ...files,
  });
  const project = await openProject({ kind: 'cli', env: repo.env, cwd: repo.root, ...host });
  const contextFor = async (task, request = {}) => {
    const context = await assembleContext({
      repository: project.repository,
      commit: repo.git('rev-parse', 'HEAD'),
      task: { id: 'T1', dependencies: [], ...(typeof task === 'string' ? { title: task } : task) },
      notes: await notesOf(project),
      budgetTokens: 30_000,
      ...request,
    });
    return { ...context, paths: context.items.map((item) => item.path) };
  };
  const list = (folder) => readdirSync(path.join(repo.root, 'docs', folder)).sort();
  return { ...repo, project, contextFor, list, note: (name) => repo.read(`docs/${name}`) };
}

export function origin(task, fields = {}) {
  return { task, files: [], language: 'en', ...fields };
}

export function decision(title, fields = {}) {
  return { title, context: 'Some context.', decision: 'The decision.', consequences: 'What follows.', ...fields };
}

export function pitfall(title, fields = {}) {
  return { title, symptom: `Seen: ${title}`, cause: 'A cause.', fix: 'A fix.', files: [], ...fields };
}
