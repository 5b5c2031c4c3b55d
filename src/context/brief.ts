import type { BackEnd, Tier } from '../settings/device';

/** What an agent is asked to do, free of the ledger that it came from. */
export interface TaskBrief {
  readonly id: string;
  readonly title: string;
  readonly module?: string;
  /** The row's description and remarks, and the text of the notes that it links to. */
  readonly description?: string;
  readonly acceptance?: string;
  readonly workflow?: string;
  readonly tier?: Tier;
  readonly backEnd?: BackEnd;
  /** The finished tasks that this one builds on. */
  readonly dependencies: readonly {
    readonly id: string;
    readonly title: string;
    readonly files: readonly string[];
  }[];
}
