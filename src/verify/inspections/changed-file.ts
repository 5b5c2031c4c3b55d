import { isCodeFile, isDocFile, isGeneratedFile, isLockFile, isTestData, isTestFile } from '../../syntax/file-kinds';
import { editedLines, type EditedLines } from './edited-lines';
import type { Version } from './version';

/** `data` is what tests read; `other` is settings, markup and the like. */
export type FileKind = 'source' | 'test' | 'data' | 'doc' | 'generated' | 'other';

/** A file that `isDisguised` looks generated and is not. */
export function kindOf(path: string, text: string, isDisguised: boolean): FileKind {
  if (isDocFile(path)) return 'doc';
  if (isTestData(path)) return 'data';
  if (isLockFile(path) || (!isDisguised && isGeneratedFile(path, text))) return 'generated';
  if (isTestFile(path)) return isCodeFile(path) ? 'test' : 'data';
  return isCodeFile(path) ? 'source' : 'other';
}

export class ChangedFile {
  private edits?: EditedLines;
  /** What `lineNow` has worked out so far, for the old lines from the first on. */
  private readonly linesNow = [1];

  constructor(
    readonly status: 'added' | 'deleted' | 'edited',
    readonly kind: FileKind,
    /** Its path differs from `after`'s where the file was moved. */
    readonly before: Version,
    readonly after: Version,
    /** Where the file is now a symbolic link. */
    readonly linkTarget?: string,
  ) {
    before.counterpart = after;
    after.counterpart = before;
  }

  get path(): string {
    return this.after.path;
  }

  /** Line numbers in `after`. A change of indentation alone does not count. */
  get added(): ReadonlySet<number> {
    return this.diff().added;
  }

  /** Line numbers in `before`. */
  get removed(): ReadonlySet<number> {
    return this.diff().removed;
  }

  get firstChangedLine(): number {
    const [[added], [removed = 1]] = [this.added, this.removed];
    return added ?? this.lineNow(removed);
  }

  /** The line of `after` that stands where a line of `before` stood. */
  lineNow(oldLine: number): number {
    for (let old = this.linesNow.length; old < oldLine; old++) {
      let line = this.linesNow[old - 1] ?? 1;
      if (!this.removed.has(old)) {
        while (this.added.has(line)) line++;
        line++;
      }
      this.linesNow.push(line);
    }
    return Math.min(this.linesNow[oldLine - 1] ?? 1, this.after.lineAt(Math.max(0, this.after.text.length - 1)));
  }

  private diff(): EditedLines {
    return (this.edits ??= editedLines(this.before.source, this.after.source));
  }
}
