import { readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { isLockFile } from '../../syntax/file-kinds';
import { checkOut, link } from '../checkout';
import { copyIn } from './copies';
import { clearAway, remove, resolved } from '../folders';
import { gitFields } from '../git';
import type { Claim } from './pools';
import type { Repository } from '../repository';
import type { Setup } from '../setup';
import type { Slot, SlotState } from './slot';
import { fillSubmodules } from './submodules';
import { sweep } from './sweep';

/** What is the same for every worktree of a project. */
export interface Provisions {
  readonly repository: Repository;
  readonly copy: readonly string[];
  readonly setup?: Setup;
}

export interface Target {
  readonly commit: string;
  /** The commit whose manifests `setup` may run on. */
  readonly setupFrom: string;
  /** Whether lock files that `setup` brings up to date with new manifests become part of the work. */
  readonly keepsLockFiles: boolean;
  readonly signal: AbortSignal;
}

/** Makes a slot hold a commit's files, what `setup` makes and the copied files, and nothing else. */
export async function prepare(claim: Claim, target: Target, provisions: Provisions): Promise<SlotState> {
  const { slot } = claim;
  const { repository, copy, setup } = provisions;
  const [before, key] = await Promise.all([slot.read(), setup?.keyOf(target.setupFrom)]);
  await slot.write({ commit: before.commit, setup: before.setup, inUse: true });

  const isReusable = await reuse(slot, before, key, target.commit).catch(() => false);
  const installed = isReusable ? before.setup : await rebuild(claim, target, provisions);
  await fillSubmodules(slot.checkout, repository.root);
  const copied = await copyIn(repository, copy, slot.checkout.root);
  await writeFile(slot.stamp, target.commit);
  return { commit: target.commit, setup: installed, copied, inUse: true };
}

/** False, or an error, where the slot is better built afresh. */
async function reuse(slot: Slot, before: SlotState, key: string | undefined, commit: string): Promise<boolean> {
  if (!before.commit || before.setup?.key !== key) return false;
  await link(slot.checkout, commit);
  await removeCopies(slot, before.copied ?? []);
  return sweep(slot, before.setup?.made ?? [], commit);
}

async function rebuild(
  { slot, number }: Claim,
  target: Target,
  { repository, copy, setup }: Provisions,
): Promise<SlotState['setup']> {
  const { checkout } = slot;
  await slot.write({ inUse: true });
  await Promise.all([checkout.root, checkout.gitDir, slot.site.toolCache].map(clearAway));
  if (!setup) return void (await checkOut(checkout, target.commit));

  const landed = await setup.equivalentOnBranch(target.setupFrom);
  await checkOut(checkout, landed ?? target.setupFrom);
  await fillSubmodules(checkout, repository.root);
  const copied = await copyIn(repository, copy, checkout.root);
  await setup.run(slot, number, target.signal);
  await removeCopies(slot, copied);
  const made = await setup.recordMade(slot);

  const isNewManifest = !landed && target.keepsLockFiles && target.setupFrom === target.commit;
  const edited = isNewManifest ? await gitFields(checkout, ['ls-files', '-z', '--modified']) : [];
  const lockFiles = await readFiles(checkout.root, edited.filter(isLockFile));
  await checkOut(checkout, target.commit);
  for (const [file, content] of lockFiles) await writeFile(file, content);
  // Reuse would not bring those lock files back, so such a set-up serves only once.
  return { key: lockFiles.size > 0 ? '' : await setup.keyOf(target.setupFrom), made };
}

async function removeCopies({ checkout }: Slot, copied: readonly string[]): Promise<void> {
  for (const file of copied.map((name) => path.join(checkout.root, name))) {
    if ((await resolved(path.dirname(file))) === path.dirname(file)) await remove(file);
  }
}

/** Contents by full path, of those files that exist and are no links. */
async function readFiles(root: string, names: readonly string[]): Promise<Map<string, Buffer>> {
  const contents = new Map<string, Buffer>();
  for (const file of names.map((name) => path.join(root, name))) {
    if ((await resolved(file)) === file) contents.set(file, await readFile(file));
  }
  return contents;
}
