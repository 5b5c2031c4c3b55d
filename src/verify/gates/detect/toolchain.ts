import type { Gate } from '../../../settings/project';
import { isGeneratedFile, isTestFile } from '../../../syntax/file-kinds';

const DEEPEST_PACKAGE = 3;
const NOT_THE_PRODUCT =
  /(^|\/)(\.[^/]+|_?(docs?|examples?|samples?|demos?|templates?|bench(es|marks?)?|fuzz|playgrounds?|website|scripts|tools|hack|ci)|\w+[-_]tests)\//;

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

/** Whether a manifest belongs to the project itself, rather than to an example, a fixture or its tooling. */
export function isProduct(file: string): boolean {
  const isNearRoot = file.split('/').length <= DEEPEST_PACKAGE + 1;
  return isNearRoot && !NOT_THE_PRODUCT.test(file) && !isTestFile(file) && !isGeneratedFile(file);
}
