import { ReinsError } from '../../i18n/errors';
import { phrase } from '../../i18n/phrase';
import { git } from '../../workspace/git';
import type { Repository } from '../../workspace/repository';
import { present, unpack } from '../bundles';
import type { Uplink } from './uplink';

/** Keeps what has been received from git's garbage collection, and from being sent again. */
const RECEIVED = 'refs/reins/received';
/** Enough for the coordinator to know one of them, even if this clone has commits of its own. */
const COMMITS_OFFERED = 100;

/** Gets those of the commits that this clone lacks. Its branches and its checkout are left alone. */
export async function obtainCommits(repository: Repository, uplink: Uplink, commits: readonly string[]): Promise<void> {
  const here = await present(repository, commits);
  if (here.length === commits.length) return;
  const lines = [['HEAD'], ['--remotes'], ['--ignore-missing', RECEIVED]].map((tips) =>
    git(repository, ['rev-list', `--max-count=${COMMITS_OFFERED}`, ...tips], { allowFailure: true }),
  );
  const recent = (await Promise.all(lines)).flatMap((ids) => (ids ? ids.split('\n') : []));

  const delivery = await uplink.askForCommits([...new Set([...here, ...recent])]);
  if (delivery?.problem) {
    throw new ReinsError(
      delivery.problem,
      phrase(
        'Run "git pull" in the worker\'s clone, and start it again.',
        '请在 worker 的克隆里运行 "git pull"，再重新启动它。',
      ),
    );
  }
  if (delivery?.bundle) await unpack(repository, delivery.bundle);
  const [newest] = await present(repository, commits);
  if (newest) await git(repository, ['update-ref', RECEIVED, newest], { allowFailure: true, detached: true });
}
