import { readFile } from 'node:fs/promises';
import { homedir, tmpdir } from 'node:os';
import path from 'node:path';
import type { DeviceSettings, Environment } from '../../settings/device';
import { allResolved, isWithin, resolved } from '../folders';
import { searchPath } from '../programs';
import type { Repository } from '../repository';
import type { Address } from './addresses';
import { withoutCredentials } from './credentials';
import { planHome, type HomePlan } from './home';
import { homeSecrets } from './private-paths';
import { homeOf, programFolders } from './toolchains';

/** What one command may do, in terms that each platform's sandbox can enforce. Of two rules, the deeper path wins. */
export interface Policy {
  /** All else can be read. */
  readonly hidden: readonly string[];
  readonly readable: readonly string[];
  readonly writable: readonly string[];
  /** Files that hold credentials, each with the path of a copy that does not. */
  readonly standIns: readonly { readonly file: string; readonly copy: string }[];
  /** The command's temp folder. */
  readonly temp: string;
  readonly network: 'open' | { readonly services: readonly Address[]; readonly hosts: readonly string[] };
}

/** A command, wrapped in a platform's sandbox. */
export interface Confined {
  readonly argv: readonly string[];
  readonly env: Environment;
  /** The hosts that it asked for and was refused. */
  readonly refused: ReadonlySet<string>;
  /** Whether this output says that the command never started, because a file that was to be covered had gone. */
  wasOutdated?(output: string): boolean;
  close(): Promise<void>;
}

/** What holds for every command of one project. */
export interface Surroundings {
  readonly hidden: readonly string[];
  readonly readable: readonly string[];
  readonly home: HomePlan;
  /** PATH without links, since a link such as fnm's may itself lie in a hidden place. */
  readonly searchPath: string;
  /** The repository's config without its credentials, where it has any. */
  readonly cleanGitConfig?: string;
}

/** Where people's files, other programs' temp files and Unix sockets live. */
const PRIVATE_PLACES =
  process.platform === 'darwin'
    ? ['/Users', '/Volumes', '/private/tmp', '/private/var/tmp', '/private/var/folders']
    : ['/home', '/root', '/mnt', '/media', '/tmp', '/var/tmp', '/run'];

const SYSTEM_PARTS = ['/etc/resolv.conf', '/run/current-system', '/run/opengl-driver', '/home/linuxbrew/.linuxbrew'];

/** What git needs in order to read history. The journal, the user's index and the hooks are not among it. */
const GIT_PARTS = ['HEAD', 'objects', 'refs', 'packed-refs', 'reftable', 'shallow', 'info', 'config'];

export async function survey(repository: Repository, device: DeviceSettings, docs?: string): Promise<Surroundings> {
  const { env } = device;
  const { commonDir } = repository;
  const home = await planHome(device);
  const firstCheckout = path.basename(commonDir) === '.git' ? path.dirname(commonDir) : undefined;
  const project = await allResolved([repository.root, firstCheckout, commonDir, docs, device.home]);
  const personal = [homeOf(env), homedir(), tmpdir(), env.XDG_RUNTIME_DIR, env.XDG_CONFIG_HOME, env.XDG_DATA_HOME];
  const hidden = (await allResolved([...PRIVATE_PLACES, ...personal, ...project])).filter((place) => place !== '/');

  const isHidden = (file: string): boolean => hidden.some((place) => isWithin(place, file));
  const tools = [
    ...(await programFolders(env, isHidden)),
    ...home.toolchains.map(({ target }) => target),
    ...(await allResolved(SYSTEM_PARTS)),
  ];
  const closed = [...hidden, ...homeSecrets(env)];
  const isExposable = (tool: string): boolean =>
    isHidden(tool) && !closed.some((place) => isWithin(tool, place)) && !project.some((place) => isWithin(place, tool));
  const folders = await Promise.all(
    searchPath(env).map(async (folder) => (path.isAbsolute(folder) && (await resolved(folder))) || folder),
  );

  const gitConfig = await readFile(path.join(commonDir, 'config'), 'utf8');
  const cleanGitConfig = withoutCredentials(gitConfig);
  return {
    hidden,
    readable: [...outermost(tools.filter(isExposable)), ...(await historyOf(commonDir))],
    home,
    searchPath: [...new Set(folders)].join(path.delimiter),
    cleanGitConfig: cleanGitConfig === gitConfig ? undefined : cleanGitConfig,
  };
}

async function historyOf(commonDir: string): Promise<string[]> {
  const objects = path.join(commonDir, 'objects');
  const alternates = await readFile(path.join(objects, 'info', 'alternates'), 'utf8').catch(() => '');
  const borrowed = alternates.split('\n').flatMap((line) => (line ? [path.resolve(objects, line)] : []));
  return [...GIT_PARTS.map((part) => path.join(commonDir, part)), ...(await allResolved(borrowed))];
}

function outermost(places: readonly string[]): string[] {
  const distinct = [...new Set(places)];
  return distinct.filter((place) => !distinct.some((other) => place.startsWith(other + path.sep)));
}
