import type { App } from 'obsidian';
import type { Monitor } from '../app/monitor';
import { launch } from '../app/notices';
import type { Engine } from '../port/engine';
import { Store } from '../ui/store';
import type { LedgerOutline } from './outline';

/** Which note is the ledger, and what it says. */
export class OpenLedger {
  /** Of the note as it was last saved or typed in. Unset while it has no task table. */
  readonly outline = new Store<LedgerOutline | undefined>(undefined);
  private isReadingDue = false;
  private readings = 0;

  constructor(
    private readonly app: App,
    private readonly engine: Pick<Engine, 'outlineLedger'>,
    readonly place: Monitor['place'],
  ) {}

  /** From the vault's folder. */
  get path(): string | undefined {
    return this.place.value?.state === 'ready' ? this.place.value.ledger : undefined;
  }

  is(file?: { readonly path: string } | null): boolean {
    return this.path !== undefined && file?.path === this.path;
  }

  /** Text that is half typed may be no ledger, so this never fails. */
  async read(text: string): Promise<LedgerOutline | undefined> {
    const reading = ++this.readings;
    const outline = await this.engine.outlineLedger(text).catch(() => undefined);
    if (reading === this.readings) this.outline.set(outline);
    return outline;
  }

  /** Every table of a note asks as it is drawn, and one reading serves them all. */
  readSavedSoon(): void {
    if (!this.isReadingDue) window.setTimeout(() => launch(() => this.readSaved()));
    this.isReadingDue = true;
  }

  private async readSaved(): Promise<void> {
    this.isReadingDue = false;
    const file = this.path && this.app.vault.getFileByPath(this.path);
    if (file) await this.read(await this.app.vault.cachedRead(file));
  }
}
