import type { Phrase } from '../../i18n/phrase';
import type { Status } from '../../ledger/task';

/** What the editor needs to know of the ledger's text. Lines count from 1, and columns from 0. */
export interface LedgerOutline {
  readonly tables: readonly OutlineTable[];
  /** By line. */
  readonly problems: Readonly<Record<number, Phrase>>;
  /** The status that each spelling in the note means, by its `cellKey`. */
  readonly spellings: readonly (readonly [key: string, status: Status])[];
  /** How this ledger writes each status. */
  readonly words: readonly { readonly status: Status; readonly word: string }[];
}

export interface OutlineTable {
  /** The `cellKey` of all its headers. */
  readonly key: string;
  readonly line: number;
  readonly width: number;
  /** `name` is the id's column, or else the title's; `text` is the title's, or else the id's. */
  readonly columns: {
    readonly name: number;
    readonly text: number;
    readonly status?: number;
    readonly dependsOn?: number;
  };
  readonly rows: readonly OutlineRow[];
}

export interface OutlineRow {
  /** The `cellKey` of its name. */
  readonly key: string;
  readonly line: number;
  readonly id: string;
  readonly title: string;
  readonly status: Status;
}

/** The same for a cell's text in the file and on the screen, where a line break is no character. */
export function cellKey(text: string): string {
  return text.replace(/\s+/g, '');
}

/** The table that a line would belong to, were it a row. */
export function tableAt({ tables }: LedgerOutline, line: number): OutlineTable | undefined {
  return tables.findLast((table) => table.line < line);
}

export function rowAt(outline: LedgerOutline, line: number): OutlineRow | undefined {
  const rows = tableAt(outline, line)?.rows ?? [];
  const start = line - (rows[0]?.line ?? 0);
  // Rows nearly always stand on lines that follow one another.
  return rows[start]?.line === line ? rows[start] : rows.find((row) => row.line === line);
}

export function allRows({ tables }: LedgerOutline): OutlineRow[] {
  return tables.flatMap(({ rows }) => rows);
}
