import path from 'node:path';
import picomatch from 'picomatch';
import { quote } from 'shell-quote';
import type { Environment } from '../../../settings/device';
import type { Gate } from '../../../settings/project';
import { findProgram } from '../../../workspace/programs';
import type { FileTree } from '../../../workspace/tree';
import { cargo, go, gradle, make, maven } from './compiled';
import { node } from './node';
import { python } from './python';
import { GATE_KINDS, isProduct, type Folder, type FoundGate, type Package, type Toolchain } from './toolchain';

const TOOLCHAINS = [node, python, go, cargo, maven, gradle];

export interface Detected {
  readonly setup?: string;
  readonly gates: Readonly<Record<string, Gate>>;
}

interface PlacedPackage extends Package {
  readonly toolchain: Toolchain;
  readonly cwd: string;
  /** Nothing outside its folder can break it. */
  readonly isIsolated: boolean;
}

/** The set-up and the gates that a project's manifests call for. It runs nothing. */
export async function detectGates(tree: FileTree, env: Environment): Promise<Detected> {
  const files = [...(await tree.files()).keys()];
  const folderAt = await folderReader(tree, files, env);
  const known = TOOLCHAINS.flatMap((toolchain) => packagesOf(toolchain, files, folderAt));
  const fallbacks = [make, python].map((toolchain) => [atRoot(toolchain, folderAt('.'))]);
  const packages = [known, ...fallbacks].find((found) => found.some(hasGates)) ?? known;
  // A package with no gate needs no set-up, unless it is the root: another's gates, and the agents, may use it.
  const steps = packages.filter((one) => one.cwd === '.' || hasGates(one)).flatMap(setupStep);
  const setup = steps.map((step) => (steps.length > 1 && /&&|\|\|/.test(step) ? `(${step})` : step)).join(' && ');
  return { setup: setup || undefined, gates: nameGates(packages) };
}

async function folderReader(
  tree: FileTree,
  files: readonly string[],
  env: Environment,
): Promise<(cwd: string) => Folder> {
  const patterns = [...TOOLCHAINS, make].flatMap(({ manifests, configs }) =>
    configs ? [manifests, configs] : [manifests],
  );
  const texts = await tree.read(
    files.filter((file) => patterns.some((pattern) => pattern.test(path.posix.basename(file)))),
  );
  const programs = TOOLCHAINS.flatMap(({ optionalPrograms = [] }) => optionalPrograms);
  const found = await Promise.all(programs.map((program) => findProgram(program, env)));
  return (cwd) => {
    const prefix = cwd === '.' ? '' : `${cwd}/`;
    const own = files.filter((file) => file.startsWith(prefix)).map((file) => file.slice(prefix.length));
    return {
      files: own,
      text: (file) => texts.get(path.posix.join(cwd, file))?.replace(/^\uFEFF/, '') ?? '',
      has: (...names) => names.some((name) => own.includes(name)),
      installed: (program) => Boolean(found[programs.indexOf(program)]),
    };
  };
}

/** From the root down, leaving out the members of a workspace that has been found already. */
function packagesOf(
  toolchain: Toolchain,
  files: readonly string[],
  folderAt: (cwd: string) => Folder,
): PlacedPackage[] {
  const manifests = files.filter((file) => toolchain.manifests.test(path.posix.basename(file)) && isProduct(file));
  manifests.sort((a, b) => a.split('/').length - b.split('/').length);
  const packages: PlacedPackage[] = [];
  for (const cwd of new Set(manifests.map((file) => path.posix.dirname(file)))) {
    if (packages.some((parent) => isMember(cwd, parent))) continue;
    const folder = folderAt(cwd);
    const reachesOut = folder.files.some((file) => toolchain.manifests.test(file) && folder.text(file).includes('../'));
    const isIsolated = cwd !== '.' && !reachesOut && !files.includes('go.work');
    packages.push({ ...toolchain.detect(folder), toolchain, cwd, isIsolated });
  }
  return packages;
}

function atRoot(toolchain: Toolchain, root: Folder): PlacedPackage {
  return { ...toolchain.detect(root), toolchain, cwd: '.', isIsolated: false };
}

function isMember(cwd: string, parent: PlacedPackage): boolean {
  const globs = parent.members?.filter((glob) => !glob.startsWith('!')) ?? [];
  return picomatch(globs)(path.posix.relative(parent.cwd, cwd));
}

function hasGates({ gates }: Package): boolean {
  return gates.length > 0;
}

function setupStep({ setup, cwd }: PlacedPackage): string[] {
  if (!setup) return [];
  if (cwd === '.') return [setup];
  return [`cd ${quote([cwd])} && ${setup.includes('||') ? `(${setup})` : setup}`];
}

/** `test` at the root and `web-test` below it; where two toolchains share a folder, `test` and `python-test`. */
function nameGates(packages: readonly PlacedPackage[]): Record<string, Gate> {
  const found = packages.flatMap((owner) => owner.gates.map((gate) => ({ owner, gate })));
  found.sort((a, b) => GATE_KINDS.indexOf(a.gate.kind) - GATE_KINDS.indexOf(b.gate.kind));
  const gates: Record<string, Gate> = {};
  for (const { owner, gate } of found) {
    const placed = place(gate, owner);
    const folders = placed.cwd?.split('/') ?? [];
    const names = [folders.slice(-1), folders, [...folders, owner.toolchain.name]].map((parts) =>
      [...parts, gate.kind].join('-'),
    );
    gates[names.find((name) => !(name in gates)) ?? gate.run] = placed;
  }
  return gates;
}

function place({ run, junit, cwd: member = '.' }: FoundGate, owner: PlacedPackage): Gate {
  const cwd = path.posix.join(owner.cwd, member);
  return {
    run,
    ...(cwd === '.' ? {} : { cwd }),
    ...(owner.isIsolated ? { paths: [`${owner.cwd}/**`] } : {}),
    ...(junit ? { junit } : {}),
  };
}
