import type { Change, Reason } from '../journal/records';

/** A proven change that waits to land. */
export interface Candidate {
  readonly id: string;
  readonly change: Change;
  readonly message: string;
  /** Asked once more just before the branch moves: a person may have cancelled the task meanwhile. */
  isWanted(): Promise<boolean>;
}

export type LandingOutcome =
  /** With no commit where the branch held the whole change already. */
  | { readonly kind: 'landed'; readonly commit?: string }
  /** The change does not fit the branch as it is now, and goes back to its author. */
  | { readonly kind: 'rejected'; readonly reasons: readonly Reason[] }
  /** Something that is not the change's fault is in the way. */
  | { readonly kind: 'obstructed'; readonly reasons: readonly Reason[] }
  | { readonly kind: 'withdrawn' };
