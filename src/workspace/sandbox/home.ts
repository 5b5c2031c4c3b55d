import { mkdir, readFile, symlink, writeFile } from 'node:fs/promises';
import path from 'node:path';
import type { DeviceSettings } from '../../settings/device';
import { resolved } from '../folders';
import { withoutCredentials } from './credentials';
import { CONFIG_FILES, INSTALL_CACHES, locate, PACKAGE_CACHES, TOOLCHAINS } from './toolchains';

/** A folder outside the sandbox, and the name by which the sandbox's home links to it. */
export interface HomeLink {
  readonly name: string;
  readonly target: string;
}

/** What goes into the throwaway home that sandboxed commands get instead of the user's. */
export interface HomePlan {
  readonly toolchains: readonly HomeLink[];
  readonly packageCaches: readonly HomeLink[];
  readonly installCaches: readonly HomeLink[];
  readonly files: readonly { readonly name: string; readonly text: string }[];
}

export async function planHome({ env, home }: DeviceSettings): Promise<HomePlan> {
  const toolchain = async (name: string): Promise<HomeLink[]> => {
    const target = await resolved(locate(name, env));
    return target ? [{ name, target }] : [];
  };
  // A cache that the user does not have is kept with Reins's own files, so that their home gains no folders.
  const cache = async (name: string): Promise<HomeLink> => {
    const [own] = await toolchain(name);
    if (own) return own;
    const ours = path.join(home, 'packages', name);
    await mkdir(ours, { recursive: true });
    return { name, target: (await resolved(ours)) ?? ours };
  };
  const file = async (name: string): Promise<HomePlan['files']> => {
    const text = await readFile(locate(name, env), 'utf8').catch(() => undefined);
    return text === undefined ? [] : [{ name, text: withoutCredentials(text) }];
  };
  const [toolchains, packageCaches, installCaches, files] = await Promise.all([
    Promise.all(TOOLCHAINS.map(toolchain)),
    Promise.all(PACKAGE_CACHES.map(cache)),
    Promise.all(INSTALL_CACHES.map(cache)),
    Promise.all([...CONFIG_FILES.map(file), gitIdentity(locate('.gitconfig', env))]),
  ]);
  return { toolchains: toolchains.flat(), packageCaches, installCaches, files: files.flat() };
}

export async function buildHome(folder: string, links: readonly HomeLink[], files: HomePlan['files']): Promise<void> {
  const parents = new Set([...links, ...files].map(({ name }) => path.join(folder, path.dirname(name))));
  await Promise.all([folder, ...parents].map((parent) => mkdir(parent, { recursive: true })));
  await Promise.all([
    ...links.map(({ name, target }) => symlink(target, path.join(folder, name))),
    ...files.map(({ name, text }) => writeFile(path.join(folder, name), text)),
  ]);
}

/** Tests that make commits need a name. The rest of the file names helpers and keys that are out of reach. */
async function gitIdentity(file: string): Promise<HomePlan['files']> {
  const config = await readFile(file, 'utf8').catch(() => '');
  const identity = /^\[user\][^[]*/m.exec(config)?.[0].match(/^\s*(name|email)\s*=.*$/gm);
  return identity ? [{ name: '.gitconfig', text: `[user]\n${identity.join('\n')}\n` }] : [];
}
