import { groupBy } from '../../../common/group-by';
import type { Phrase } from '../../../i18n/phrase';
import type { SyntaxNode } from '../../../syntax/node';
import type { InspectedChange } from '../change';
import type { Complaint, Mark, Sighting } from '../rule';
import type { Version } from '../version';
import { undefinedName } from './messages';

/** A use of something that does not exist. */
export interface Ghost extends Sighting {
  /** Where a module or class lacks a name: that name. */
  readonly name?: string;
  /** Where an import fails: its module. */
  readonly module?: string;
}

/** A use of a module or, with `name`, of one thing in it. */
export interface Use extends Mark {
  readonly module: string;
  readonly name?: string;
}

/** How one language imports. */
export interface Imports {
  readonly usesIn: (version: Version) => Use[];
  /** What is wrong with a use in a file, if that is certain. */
  readonly problemOf: (
    change: InspectedChange,
    from: Version,
    use: Pick<Use, 'module' | 'name'>,
  ) => Promise<Phrase | undefined>;
}

export function use({ line }: Pick<SyntaxNode, 'line'>, module: string, name?: string): Use {
  return { key: `${module} ${name}`, line, module, name };
}

/** One for each name, at its first use. */
export function undefinedNames(uses: readonly SyntaxNode[]): Complaint[] {
  return [...groupBy(uses, ({ text }) => text)].map(([name, [first]]) => ({
    key: name,
    line: first?.line ?? 1,
    message: undefinedName(name),
  }));
}
