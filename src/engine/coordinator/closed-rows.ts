import path from 'node:path';
import { ReinsError } from '../../i18n/errors';
import { phrase } from '../../i18n/phrase';
import { currentBranch } from '../../landing/branch';
import type { Ledger } from '../../ledger/read';
import type { Status, Task } from '../../ledger/task';
import { git } from '../../workspace/git';
import { readLedgerPaced } from '../ledger/read';
import { archiveFileOf } from '../ledger/archive-file';
import type { Refusal } from './admission';
import type { Session } from './session';

const CLOSED: readonly (Status | undefined)[] = ['done', 'cancelled', 'deferred'];

/** A checkout of an older branch brings back, as to-do, rows that a person has closed since. */
export class ClosedRows {
  private committed?: { readonly tip: string; readonly ledger?: Ledger };

  constructor(private readonly session: Session) {}

  /** Those of the ready tasks that are closed on the branch they would land on, while the user is on another. */
  async among(ready: readonly Task[]): Promise<Task[]> {
    const { project, branch, journal } = this.session;
    if ((await currentBranch(project.repository)) === branch.name) return [];
    const tip = await branch.tip();
    if (tip !== this.committed?.tip) this.committed = { tip, ledger: await this.ledgerAt(tip) };
    const { ledger } = this.committed;
    return ready.filter(({ id }) => {
      const record = journal.state.open.get(id);
      const isWanted = record?.decided || record?.sentBack;
      return !isWanted && CLOSED.includes(ledger?.find(id)?.status);
    });
  }

  refusalOf(closed: Iterable<Task>): Refusal {
    const ids = [...closed].map(({ id }) => id);
    const { name } = this.session.branch;
    const message = phrase(
      `The ledger on "${name}" has closed ${ids.join(', ')}, and this checkout's copy may be old. To start such a row, name it or retry it.`,
      `“${name}”上的台账已关闭 ${ids.join('、')}，当前检出的这份可能是旧的。要开始这样的任务，请指名运行或重试它。`,
    );
    return { message, passes: false };
  }

  /** Undefined where the commit holds no ledger that can be read. */
  private async ledgerAt(commit: string): Promise<Ledger | undefined> {
    const { repository, ledgerFile, settings } = this.session.project;
    const textOf = (file: string): Promise<string | undefined> => {
      const name = path.relative(repository.root, file).replaceAll(path.sep, '/');
      return git(repository, ['cat-file', 'blob', `${commit}:${name}`], { allowFailure: true });
    };
    const [text = '', archive] = await Promise.all([ledgerFile, archiveFileOf(ledgerFile)].map(textOf));
    return readLedgerPaced(text, { vocabulary: settings.vocabulary, archive }).catch((error: unknown) => {
      if (error instanceof ReinsError) return undefined;
      throw error;
    });
  }
}
