import { mkdir, readFile, rename, writeFile } from 'node:fs/promises';
import path from 'node:path';
import type { Change } from '../../journal/records';
import { checkoutAt, type Checkout } from '../checkout';
import { remove } from '../folders';
import type { Repository } from '../repository';
import { siteIn, type Site } from '../sandbox/sandbox';

/** What is on record of a pool's worktree. Only the holder of its lock writes it. */
export interface SlotState {
  /** The commit that it was last put at. Unset, it has yet to be built. */
  readonly commit?: string;
  /** What `setup` last ran on, and the untracked paths that it made. */
  readonly setup?: { readonly key: string; readonly made: readonly string[] };
  /** The files that were copied in from the main checkout. */
  readonly copied?: readonly string[];
  /** Set from the claim to the release, so that it tells of a holder who died. */
  readonly inUse?: boolean;
  /** Set while an agent's work may lie here and nowhere else. */
  readonly work?: { readonly owner?: string };
  /** The work that was taken out after its holder died. */
  readonly salvaged?: { readonly owner?: string; readonly change?: Change };
  /** Set once the user has been told that it could not be cleared. */
  readonly reported?: boolean;
  /** When the record was last written, as an ISO time. */
  readonly usedAt?: string;
}

/** One place in a pool: a checkout, with its git dir, scratch folders and records beside it. */
export class Slot {
  readonly checkout: Checkout;
  readonly site: Site;
  readonly lock: string;
  /** Written when the checkout was last known to be clean: all that is newer is somebody's doing. */
  readonly stamp: string;
  readonly inventory: string;
  private readonly record: string;

  constructor(
    private readonly folder: string,
    repository: Repository,
  ) {
    const part = (name: string): string => path.join(folder, name);
    this.site = siteIn(folder);
    this.checkout = checkoutAt(this.site.root, this.site.gitDir, repository);
    this.lock = `${folder}.lock`;
    this.stamp = part('stamp');
    this.inventory = part('inventory.json');
    this.record = part('state.json');
  }

  /** A record that is missing, or was torn by a power cut, means a slot to build afresh. */
  async read(): Promise<SlotState> {
    try {
      return JSON.parse(await readFile(this.record, 'utf8')) as SlotState;
    } catch {
      return {};
    }
  }

  /** The first slot is always the first to be taken, so the pool's build cache goes with it. */
  async remove(): Promise<void> {
    if (path.basename(this.folder) === '1') await remove(this.site.buildCache);
    await remove(this.folder);
  }

  async write(state: SlotState): Promise<void> {
    await mkdir(this.folder, { recursive: true });
    await writeFile(`${this.record}.new`, JSON.stringify({ ...state, usedAt: new Date().toISOString() }));
    await rename(`${this.record}.new`, this.record);
  }
}
