import { NotSetUpError, openProject } from '../../engine/project';
import type { SetupProposal, SetupWishes } from '../../engine/setup/init';
import * as trusting from '../../engine/setup/trust';
import { explain } from '../../i18n/errors';
import type { Phrase } from '../../i18n/phrase';
import type { Precheck } from '../../journal/records';
import type { OwnWords } from '../../ledger/vocabulary/vocabulary';
import {
  deviceHome,
  readDeviceSettings,
  readStoredSettings,
  storeSettings,
  VARIABLES,
  type BackEnd,
  type StoredDeviceSettings,
} from '../../settings/device';
import { obsidianGitPrechecks } from './obsidian-git';
import { environmentOf, hostOf, pathInVault, projectOf, settingsNoteIn, type VaultLink } from './vault';

export type { SetupProposal };

/** Paths are from the vault's folder, and unset for what lies outside it. */
export type Place =
  | {
      readonly state: 'ready';
      readonly root: string;
      readonly docs?: string;
      readonly ledger?: string;
      /** Here so that a change to it has the ledger's note marked anew. */
      readonly vocabulary?: OwnWords;
    }
  | { readonly state: 'not-set-up' }
  | { readonly state: 'broken'; readonly problem: Phrase; readonly settings?: string };

type DeviceKey = keyof StoredDeviceSettings;

export interface DeviceView {
  readonly values: StoredDeviceSettings;
  /** The names of the environment's variables that go before what is stored. */
  readonly variables: Partial<Record<DeviceKey, string>>;
}

export async function locate(vault: VaultLink): Promise<Place> {
  const host = await hostOf(vault).catch(() => undefined);
  if (!host) return { state: 'not-set-up' };
  try {
    const { repository, docs, ledgerFile, settings } = await openProject(host);
    return {
      state: 'ready',
      root: repository.root,
      docs: await pathInVault(vault, docs),
      ledger: await pathInVault(vault, ledgerFile),
      vocabulary: settings.vocabulary,
    };
  } catch (error) {
    if (error instanceof NotSetUpError) return { state: 'not-set-up' };
    return { state: 'broken', problem: explain(error), settings: await settingsNoteIn(vault.folder) };
  }
}

export async function proposeSetup(vault: VaultLink, wishes: SetupWishes): Promise<SetupProposal> {
  const init = await import('../../engine/setup/init');
  return init.proposeSetup(await hostOf(vault), wishes);
}

export async function applySetup(vault: VaultLink, proposal: SetupProposal, addsColumns: boolean): Promise<void> {
  const init = await import('../../engine/setup/init');
  await init.applySetup(await hostOf(vault), proposal, addsColumns ? proposal.missingColumns : []);
}

export async function trustRequest(vault: VaultLink): Promise<trusting.TrustRequest> {
  return trusting.trustRequest(await projectOf(vault));
}

export async function trust(vault: VaultLink, shown: readonly Phrase[]): Promise<void> {
  await trusting.grantTrust(await projectOf(vault), shown);
}

export async function prechecks(vault: VaultLink, signal: AbortSignal): Promise<Precheck[]> {
  const { runPrechecks } = await import('../../engine/setup/prechecks');
  const project = await projectOf(vault);
  return [...(await runPrechecks(project, signal)), ...(await obsidianGitPrechecks(project))];
}

export async function availableBackEnds(vault: VaultLink): Promise<BackEnd[]> {
  const crew = await import('../../agents/crew');
  return crew.availableBackEnds(await readDeviceSettings(await environmentOf(vault)));
}

export async function deviceSettings(vault: VaultLink): Promise<DeviceView> {
  const env = await environmentOf(vault);
  const set = Object.entries(VARIABLES).filter(([, name]) => env[name]);
  const stored = await readStoredSettings(deviceHome(env));
  return {
    values: { ...stored, ...Object.fromEntries(set.map(([key, name]) => [key, env[name]])) },
    variables: Object.fromEntries(set),
  };
}

/** An empty value unsets its setting. */
export async function changeDeviceSettings(
  vault: VaultLink,
  changed: Partial<Record<DeviceKey, string>>,
): Promise<void> {
  const home = deviceHome(await environmentOf(vault));
  const settings = Object.entries({ ...(await readStoredSettings(home)), ...changed }).filter(([, value]) => value);
  await storeSettings(home, Object.fromEntries(settings));
}
