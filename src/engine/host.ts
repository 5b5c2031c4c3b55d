import type { Environment } from '../settings/device';
import type { ClusterModule } from './cluster';

/** What the plugin, the command line and the MCP server each give the engine. */
export interface Host {
  readonly kind: 'plugin' | 'cli' | 'mcp';
  readonly env: Environment;
  /** A folder of the repository. */
  readonly cwd: string;
  /** The folder that holds `reins.md`, where the host knows it; else the repository's `docs/`, then its root. */
  readonly docs?: string;
  /** Obsidian's config folder as an absolute path, where it is not the vault's `.obsidian`. */
  readonly configFolder?: string;
  /**
   * Applies an edit to an existing note, by its absolute path, through whatever holds it open, so that
   * unsaved typing survives. Resolves to false where the note is not the host's; the engine then edits the file.
   */
  editNote?(file: string, edit: (text: string) => string): Promise<boolean>;
  /** Called only where the device names a queue. A host without it cannot start a run there. */
  loadCluster?(): Promise<ClusterModule>;
}
