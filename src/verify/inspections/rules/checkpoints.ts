import { phrase } from '../../../i18n/phrase';
import { matcherOf } from '../globs';
import type { Policy } from '../policy';
import type { Rule } from '../rule';

/** A rule for each checkpoint to which the project has added paths, under the checkpoint's name. */
export function checkpoints(watched: Policy['checkpoints']): Rule[] {
  return Object.entries(watched).map(([name, globs]) => ({
    name,
    verdict: 'hold',
    find({ files }) {
      const isWatched = matcherOf(globs);
      const message = phrase(
        `reins.md lists this path under the ${name} checkpoint. Read the change before it lands.`,
        `reins.md 把这个路径列入了 ${name} 检查点。请在合入前审阅改动。`,
      );
      return files
        .filter(({ path, before }) => isWatched(path) || isWatched(before.path))
        .map(({ path, firstChangedLine }) => ({ file: path, line: firstChangedLine, message }));
    },
  }));
}
