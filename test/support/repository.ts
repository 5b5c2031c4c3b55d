import { execFileSync } from 'node:child_process';
import { readText, scratchFolder, scrubbedEnv, writeFiles } from './scratch';

/** A real repository on `main` whose first commit holds these files. */
export function makeRepository(files = { 'README.md': '# Sample\n' }, extraEnv = {}) {
  const root = scratchFolder();
  const env = scrubbedEnv(extraEnv);
  const git = (...args) => execFileSync('git', args, { cwd: root, env, encoding: 'utf8', stdio: 'pipe' }).trim();
  const write = (changed) => writeFiles(root, changed);
  const commit = (changed, message = 'Change files') => {
    write(changed);
    git('add', '--all');
    git('commit', '--quiet', '--allow-empty', '--message', message);
    return git('rev-parse', 'HEAD');
  };

  git('init', '--quiet', '--initial-branch=main');
  git('config', 'user.name', 'Test');
  git('config', 'user.email', 'test@example.com');
  // After a large commit, git would repack in the background, while a benchmark measures or the folder is removed.
  git('config', 'gc.autoDetach', 'false');
  commit(files, 'Start');
  return { root, env, git, write, commit, read: (name) => readText(root, name) };
}
