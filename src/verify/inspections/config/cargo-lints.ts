// Lints that a crate denies in its manifest, and so need not deny in its code.
import { posix } from 'node:path';
import type { InspectedChange } from '../change';
import { isAbove } from '../names/absences';

/** Takes a demand such as `deny(missing_docs)`. Only manifests that the change edits are read. */
export function isDeniedByManifest(demand: string, file: string, change: InspectedChange): boolean {
  const [, tool = 'rust', lint] = /^deny\((?:(\w+)::)?(\w+)\)$/.exec(demand) ?? [];
  if (!lint) return false;
  const manifests = manifestsAbove(file, change.paths).map(
    (manifest) => change.files.find(({ path }) => path === manifest)?.after.code ?? '',
  );
  const [own = ''] = manifests;
  const denial = new RegExp(`^${lint.replaceAll('_', '[_-]')} *= *(\\{ *level *= *)?"(deny|forbid)"`, 'm');
  if (!/^workspace *= *true/m.test(tableOf(own, 'lints'))) return denial.test(tableOf(own, `lints.${tool}`));
  const workspace = manifests.find((manifest) => /^\[workspace[.\]]/m.test(manifest)) ?? '';
  return denial.test(tableOf(workspace, `workspace.lints.${tool}`));
}

/** The nearest first. */
function manifestsAbove(file: string, paths: readonly string[]): string[] {
  return paths
    .filter((path) => posix.basename(path) === 'Cargo.toml' && isAbove(path, file))
    .sort((a, b) => b.length - a.length);
}

function tableOf(manifest: string, name: string): string {
  return manifest.split(/^(?=\[)/m).find((table) => table.startsWith(`[${name}]`)) ?? '';
}
