import type { Gate } from '../../../settings/project';

/** The kinds of gate, in the order in which they run. */
export const GATE_KINDS = ['build', 'lint', 'typecheck', 'test'] as const;
export type GateKind = (typeof GATE_KINDS)[number];

/** A folder of the repository. Paths are from that folder. */
export interface Folder {
  /** Every file at or below it. */
  readonly files: readonly string[];
  /** The text of a manifest or a config file; empty where there is none. */
  text(file: string): string;
  has(...files: string[]): boolean;
  /** Whether this device has one of the optional programs. */
  installed(program: string): boolean;
}

export interface FoundGate extends Pick<Gate, 'run' | 'junit' | 'cwd'> {
  readonly kind: GateKind;
}

export interface Package {
  readonly setup?: string;
  readonly gates: readonly FoundGate[];
  /** Globs of the folders below whose manifests this package's commands already cover. */
  readonly members?: readonly string[];
}

/** Knows one language's tools. */
export interface Toolchain {
  readonly name: string;
  /** The names of the files that make a folder a package. */
  readonly manifests: RegExp;
  /** The names of the other files whose text it reads. */
  readonly configs?: RegExp;
  /** Programs that give a gate only where they are installed. */
  readonly optionalPrograms?: readonly string[];
  detect(folder: Folder): Package;
}
