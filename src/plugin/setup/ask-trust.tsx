import type { App } from 'obsidian';
import { showDialog } from '../app/dialogs';
import type { Engine } from '../port/engine';
import { say } from '../ui/words';
import { TrustStep } from './trust';

/** Whether the project's commands are trusted, asking first where they are not yet. */
export async function askTrust(app: App, engine: Pick<Engine, 'trustRequest' | 'trust'>): Promise<boolean> {
  if ((await engine.trustRequest()).trusted) return true;
  await showDialog(app, say('Gates', '门禁'), (close) => <TrustStep engine={engine} next={close} />);
  return (await engine.trustRequest()).trusted;
}
