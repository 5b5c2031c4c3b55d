import type { Stats } from 'node:fs';
import { lstat } from 'node:fs/promises';
import path from 'node:path';
import { ReinsError } from '../i18n/errors';
import { phrase } from '../i18n/phrase';
import type { Change } from '../journal/records';
import { changeOfTree } from './changes';
import { patternOf, type Checkout } from './checkout';
import { remove } from './folders';
import { readInventory, signatureOf } from './inventory';
import type { Slot, SlotState } from './slot';
import { unsavedPaths, writeTree } from './tree';

/** Nothing in these is a task's work, even where the project forgot to ignore them. */
const DEPENDENCY_FOLDER = /(^|\/)(node_modules|\.?venv|[^/]+\.egg-info)$/;
const LITTER = ['__pycache__/', '.DS_Store'];

/** All that a slot's files hold, less what `setup` made and what was copied in, as one commit on `base`. */
export async function snapshotOf(
  slot: Slot,
  { setup, copied = [] }: SlotState,
  base: string,
): Promise<Change | undefined> {
  const { checkout } = slot;
  const made = setup?.made ?? [];
  const ignored = [...copied, ...made.filter((file) => DEPENDENCY_FOLDER.test(file))].map(patternOf);
  const paths = await workPaths(checkout, [...ignored, ...LITTER]);

  // An agent may edit a file that `setup` made, or add one of its own beside it.
  const isNearMade = paths.some((file) => made.some((root) => `${file}/`.startsWith(`${root}/`)));
  const inventory = isNearMade ? await readInventory(slot) : undefined;
  const isWork = async (file: string): Promise<boolean> => {
    const stats = await lstat(path.join(checkout.root, file)).catch(() => undefined);
    return !stats || (!isPlaceholder(stats) && inventory?.get(file) !== signatureOf(stats));
  };
  const verdicts = await Promise.all(paths.map(isWork));
  const work = paths.filter((_, at) => verdicts[at]);
  return changeOfTree(checkout, await writeTree(checkout, work), base);
}

/** The edited, deleted and new paths. A repository that was made inside the checkout becomes a plain folder. */
async function workPaths(checkout: Checkout, ignored: readonly string[]): Promise<string[]> {
  const paths = await unsavedPaths(checkout, ignored);
  const garbled = paths.find((file) => file.includes('\uFFFD'));
  if (garbled) {
    throw new ReinsError(
      phrase(`The name of ${garbled} is not UTF-8.`, `${garbled} 的文件名不是 UTF-8 编码。`),
      phrase('Rename the file, or have git ignore it.', '请重命名该文件，或让 git 忽略它。'),
    );
  }
  const nested = paths.filter((file) => file.endsWith('/'));
  if (nested.length === 0) return paths;
  await Promise.all(nested.map((folder) => remove(path.join(checkout.root, folder, '.git'))));
  return workPaths(checkout, ignored);
}

/** An empty, read-only file is a mount point that an agent program's own sandbox left when it was killed. */
function isPlaceholder({ size, mode }: Stats): boolean {
  return size === 0 && (mode & 0o222) === 0;
}
