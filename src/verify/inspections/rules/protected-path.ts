import { phrase } from '../../../i18n/phrase';
import { matcherOf } from '../globs';
import type { Rule } from '../rule';

export const protectedPath: Rule = {
  name: 'protected-path',
  verdict: 'reject',
  find({ files, policy }) {
    const message = phrase('This path is protected. Undo the change to it.', '这是受保护的路径。请撤销对它的改动。');
    const isProtected = matcherOf(policy.protectedPaths);
    return files.flatMap((file) => {
      const path = [file.path, file.before.path].find((name) => isProtected(name));
      return path ? { file: path, line: file.firstChangedLine, message } : [];
    });
  },
};
