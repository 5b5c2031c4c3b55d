import type { App } from 'obsidian';

/** What belongs to this vault on this device. Obsidian keeps it outside the vault, so it is never synced. */
export interface Preferences {
  /** Unset, the repository is the one that holds the vault. */
  readonly repository?: string;
  /** `REINS_HOME`. */
  readonly home?: string;
  readonly dispatchUnasked?: boolean;
}

const STORAGE_KEY = 'reins';
const SECRET_ID = 'reins-api-key';

export class DeviceStorage {
  constructor(private readonly app: App) {}

  get preferences(): Preferences {
    return (this.app.loadLocalStorage(STORAGE_KEY) as Preferences | null) ?? {};
  }

  prefer(changed: Preferences): void {
    this.app.saveLocalStorage(STORAGE_KEY, { ...this.preferences, ...changed });
  }

  /** Empty where none is stored. */
  get apiKey(): string {
    return this.app.secretStorage.getSecret(SECRET_ID) ?? '';
  }

  set apiKey(key: string) {
    this.app.secretStorage.setSecret(SECRET_ID, key.trim());
  }
}
