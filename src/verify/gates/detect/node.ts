import path from 'node:path';
import { parse as parseJson } from 'jsonc-parser';
import picomatch from 'picomatch';
import { parseDocument } from 'yaml';
import { GATE_KINDS, type Folder, type FoundGate, type GateKind, type Toolchain } from './toolchain';

interface Manifest {
  readonly packageManager?: string;
  readonly scripts?: Readonly<Record<string, string>>;
  readonly dependencies?: Readonly<Record<string, string>>;
  readonly devDependencies?: Readonly<Record<string, string>>;
  readonly workspaces?: string[] | { readonly packages?: string[] };
}

interface Manager {
  readonly name: string;
  readonly locks: readonly string[];
  /** It may update the lock file: an agent that adds a dependency has no network to do so. */
  readonly install: string;
  readonly exec: string;
  /** Runs a script in every member that has it. */
  readonly inMembers?: (script: string) => string;
}

const NPM: Manager = {
  name: 'npm',
  locks: ['package-lock.json', 'npm-shrinkwrap.json'],
  install: 'npm ci || npm install',
  exec: 'npx --no-install',
  inMembers: (script) => `npm run ${script} --workspaces --if-present`,
};

const MANAGERS: readonly Manager[] = [
  {
    name: 'pnpm',
    locks: ['pnpm-lock.yaml', 'pnpm-workspace.yaml'],
    install: 'pnpm install --no-frozen-lockfile',
    exec: 'pnpm exec',
    inMembers: (script) => `pnpm --recursive run ${script}`,
  },
  { name: 'yarn', locks: ['yarn.lock'], install: 'YARN_ENABLE_IMMUTABLE_INSTALLS=false yarn install', exec: 'yarn' },
  { name: 'bun', locks: ['bun.lock', 'bun.lockb'], install: 'bun install', exec: 'bun x' },
  NPM,
];

/** The usual names of scripts, the likeliest first. */
const SCRIPTS: Record<GateKind, readonly string[]> = {
  build: ['build'],
  lint: ['lint:check', 'lint', 'lint:ci', 'check:lint', 'test:lint', 'eslint'],
  typecheck: [
    'typecheck',
    'type-check',
    'check-types',
    'check:types',
    'types:check',
    'test:types',
    'lint:types',
    'tsc',
  ],
  test: ['test', 'test:ci', 'test:run', 'test:unit', 'unit', 'tests'],
};

/** A script that checks nothing, never ends, or mends what it should report. */
const UNFIT =
  /no test specified|^(echo [^&|;]*(&& exit 0)?|true|exit 0)$|--watch(All)?(?![\w=-])|nodemon|--(fix|write)(\s|$)/;

export const node: Toolchain = {
  name: 'node',
  manifests: /^package\.json$/,
  configs: /^(pnpm-workspace\.yaml|tsconfig\.json)$/,
  detect(folder) {
    const manifest = manifestIn(folder, '.');
    const manager =
      MANAGERS.find(({ name }) => manifest.packageManager?.startsWith(`${name}@`)) ??
      MANAGERS.find(({ locks }) => folder.has(...locks)) ??
      NPM;
    const members = memberGlobs(folder, manifest);
    const memberFolders = foldersMatching(folder, members);
    const checks = GATE_KINDS.flatMap((kind) => {
      const own = scriptGate(kind, manifest, manager);
      return own ? [own] : memberGates(kind, folder, memberFolders, manager);
    });
    const gates = [
      ...checks,
      ...(checks.some(({ kind }) => kind === 'typecheck') ? [] : tscGate(folder, manifest, manager)),
    ];
    const isLocked = manager !== NPM || folder.has(...NPM.locks);
    return {
      setup: isLocked ? manager.install : 'npm install --no-package-lock',
      gates: gates.filter((gate) => isNeeded(gate, gates, folder, memberFolders)),
      members,
    };
  },
};

function manifestIn(folder: Folder, cwd: string): Manifest {
  return (parseJson(folder.text(path.posix.join(cwd, 'package.json'))) as Manifest | undefined) ?? {};
}

function memberGlobs(folder: Folder, { workspaces }: Manifest): string[] {
  const pnpm = parseDocument(folder.text('pnpm-workspace.yaml')).toJS() as { packages?: string[] } | null;
  const globs = pnpm?.packages ?? (Array.isArray(workspaces) ? workspaces : workspaces?.packages) ?? [];
  return globs.map((glob) => glob.replace(/\/$/, ''));
}

function foldersMatching(folder: Folder, globs: readonly string[]): string[] {
  const ignore = globs.filter((glob) => glob.startsWith('!')).map((glob) => glob.slice(1));
  const matches = picomatch(
    globs.filter((glob) => !glob.startsWith('!')),
    { ignore },
  );
  const nested = folder.files.filter((file) => file.endsWith('/package.json')).map((file) => path.posix.dirname(file));
  return nested.filter((cwd) => matches(cwd));
}

function scriptFor(kind: GateKind, { scripts = {} }: Manifest): string | undefined {
  return SCRIPTS[kind].find((name) => scripts[name] && !UNFIT.test(scripts[name]));
}

function scriptGate(kind: GateKind, manifest: Manifest, { name }: Manager): FoundGate | undefined {
  const script = scriptFor(kind, manifest);
  if (!script) return undefined;
  // `bun test` is Bun's own runner, not the script.
  return { kind, run: script === 'test' && name !== 'bun' ? `${name} test` : `${name} run ${script}` };
}

/** For a workspace whose root has no such script: one command for all members where that is safe, else one each. */
function memberGates(kind: GateKind, folder: Folder, members: readonly string[], manager: Manager): FoundGate[] {
  const manifests = members.map((cwd) => ({ cwd, manifest: manifestIn(folder, cwd) }));
  const [script, ...others] = new Set(manifests.flatMap(({ manifest }) => scriptFor(kind, manifest) ?? []));
  if (!script) return [];
  const isUniform =
    others.length === 0 && !manifests.some(({ manifest }) => UNFIT.test(manifest.scripts?.[script] ?? ''));
  if (isUniform && manager.inMembers) return [{ kind, run: manager.inMembers(script) }];
  return manifests.flatMap(({ cwd, manifest }) => {
    const gate = scriptGate(kind, manifest, manager);
    return gate ? [{ ...gate, cwd }] : [];
  });
}

/** Only where the project itself runs plain `tsc`: many a tsconfig.json is there for the editor, and does not pass. */
function tscGate(folder: Folder, { scripts = {} }: Manifest, { exec }: Manager): FoundGate[] {
  const usesTsc = Object.values(scripts).some((script) => /(^|[\s&;])tsc( --noEmit| -p \.)?\s*($|[&;])/.test(script));
  return usesTsc && folder.has('tsconfig.json') ? [{ kind: 'typecheck', run: `${exec} tsc --noEmit` }] : [];
}

/** Leaves out what the test script runs anyway, and a build that the tests do not depend on. */
function isNeeded(gate: FoundGate, gates: readonly FoundGate[], folder: Folder, members: readonly string[]): boolean {
  if (gate.kind === 'test') return true;
  const { test = '', pretest = '', posttest = '' } = manifestIn(folder, gate.cwd ?? '.').scripts ?? {};
  const script = /run (\S+)/.exec(gate.run)?.[1];
  const words = `${pretest} ${test} ${posttest}`.split(/[\s&;'"]+/);
  const runsAllOfFamily = words.some((word) => word === 'test:*' || word === '/^test:/');
  if (script && (words.includes(script) || (runsAllOfFamily && script.startsWith('test:')))) return false;
  if (gate.kind !== 'build') return true;
  const membersImportBuilds = members.some((cwd) =>
    /"(main|import|default)": *"(\.\/)?(dist|build)\//.test(folder.text(`${cwd}/package.json`)),
  );
  return (
    membersImportBuilds ||
    /\b(dist|build)\//.test(test) ||
    !gates.some(({ kind }) => kind === 'test' || kind === 'typecheck')
  );
}
