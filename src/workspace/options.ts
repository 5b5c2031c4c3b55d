import type { DeviceSettings } from '../settings/device';
import type { ProjectSettings } from '../settings/project';
import type { Repository } from './repository';

export interface WorkspaceOptions {
  readonly repository: Repository;
  readonly device: DeviceSettings;
  readonly settings: ProjectSettings;
  /** The vault's folder, which is hidden too. */
  readonly docs?: string;
}
