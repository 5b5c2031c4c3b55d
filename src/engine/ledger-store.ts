import { realpath } from 'node:fs/promises';
import path from 'node:path';
import { InputError, ReinsError, unlessMissing } from '../i18n/errors';
import { phrase, verbatim } from '../i18n/phrase';
import { NoTaskTableError, readLedger, type Ledger, type ReadOptions } from '../ledger/read';
import type { OwnWords } from '../ledger/vocabulary/vocabulary';
import { deviceHome } from '../settings/device';
import { withLock } from '../workspace/lock';
import type { Host } from './host';
import { readNote, replaceNote, type StoredNote } from './ledger-disk';
import { readLedgerPaced } from './ledger-read';

export interface Edit {
  readonly text: string;
  /** The archive's new text, where it changes too. */
  readonly archive?: string;
  /** Whether the edited note reads as intended. If not, nothing is written. */
  holds?(after: Ledger): boolean;
}

interface Reading {
  readonly note: StoredNote;
  readonly archive?: StoredNote;
  readonly ledger: Ledger;
}

const LOCK_PATIENCE_MS = 60_000;
const MOST_TRIES = 50;

/** The latest reading, whichever store made it: hosts open the ledger anew for each call. */
let latest: Reading | undefined;

/** The note beside a ledger that its finished rows are moved to. */
export function archiveFileOf(ledgerFile: string): string {
  return `${ledgerFile.replace(/\.(?:md|markdown)$/i, '')}.archive.md`;
}

/** A ledger and its archive on disk. */
export class LedgerStore {
  constructor(
    private readonly file: string,
    private readonly host: Host,
    private readonly vocabulary?: OwnWords,
  ) {}

  /** The very same object for as long as the file is unchanged. */
  async read(): Promise<Ledger> {
    return (await this.load()).ledger;
  }

  /** Applies an edit to the ledger as it is now, under its lock. `edit` is run again if another program writes meanwhile. */
  async edit<E extends Edit>(edit: (ledger: Ledger) => E): Promise<{ edit: E; ledger: Ledger }> {
    const { createHash } = await import('node:crypto');
    const target = (await unlessMissing(realpath(this.file))) ?? this.file;
    const locks = path.join(deviceHome(this.host.env), 'locks');
    const tag = createHash('sha256').update(`${locks}\n${target}`).digest('hex').slice(0, 16);
    const work = async (): Promise<{ edit: E; ledger: Ledger }> => {
      for (let tries = 0; tries < MOST_TRIES; tries++) {
        const done = await this.tryEdit(edit, tag);
        if (done) return done;
      }
      throw new ReinsError(
        phrase(
          `Another program keeps changing ${this.file}, so it was not edited.`,
          `另一个程序一直在修改 ${this.file}，所以没有写入。`,
        ),
        phrase('Try again.', '请重试。'),
      );
    };
    return withLock(path.join(locks, `ledger-${tag}`), work, LOCK_PATIENCE_MS);
  }

  private async tryEdit<E extends Edit>(
    change: (ledger: Ledger) => E,
    tag: string,
  ): Promise<{ edit: E; ledger: Ledger } | undefined> {
    const before = await this.load();
    const apply = (ledger: Ledger): { edit: E; ledger: Ledger } => {
      const edit = change(ledger);
      return { edit, ledger: this.checked(edit, ledger) };
    };

    // Worked out before anything is written, so that the archive can go first: a crash then repeats rows, and loses none.
    let done = await this.prepare(change, before.ledger);
    const archive = done instanceof Error ? undefined : done.edit.archive;
    if (archive !== undefined && archive !== before.ledger.archive.text) {
      if (!(await replaceNote(archiveFileOf(this.file), before.archive, archive, tag))) return undefined;
    }

    const isEditedByHost = await this.host.editNote?.(this.file, (text) => {
      // An editor holds the note with its unsaved typing, and perhaps with other line ends.
      if (text !== before.note.text) done = attempt(() => apply(readLedger(text, this.optionsAfter(before.ledger))));
      if (done instanceof Error) return text;
      return done.edit.archive === undefined || isSameText(done.edit.archive, archive) ? done.edit.text : text;
    });
    if (done instanceof Error) throw done;
    if (isEditedByHost && !isSameText(done.edit.archive, archive)) return undefined;
    const isWritten = isEditedByHost || done.edit.text === before.note.text;
    const note = isWritten ? before.note : await replaceNote(this.file, before.note, done.edit.text, tag);
    if (!note) return undefined;
    latest = { note, archive: before.archive, ledger: done.ledger };
    return done;
  }

  /** A failure is given back, not thrown: the edit may yet succeed on the text that an editor holds. */
  private async prepare<E extends Edit>(
    change: (ledger: Ledger) => E,
    ledger: Ledger,
  ): Promise<{ edit: E; ledger: Ledger } | Error> {
    const edit = attempt(() => change(ledger));
    if (edit instanceof Error) return edit;
    const after = await readLedgerPaced(edit.text, this.optionsAfter(ledger, edit.archive));
    return attempt(() => ({ edit, ledger: this.checked(edit, after) }));
  }

  private checked(edit: Edit, previous: Ledger): Ledger {
    const after = readLedger(edit.text, this.optionsAfter(previous, edit.archive));
    if (edit.holds?.(after) ?? true) return after;
    throw new InputError(
      phrase(
        `${this.file} would not read as intended after this edit, so it was left as it is.`,
        `这次修改会让 ${this.file} 的读取结果不符合预期，所以没有写入。`,
      ),
      phrase('Make the change by hand.', '请手动修改。'),
    );
  }

  private optionsAfter(previous: Ledger, archive = previous.archive.text): ReadOptions {
    return { vocabulary: this.vocabulary, archive, previous };
  }

  private async load(): Promise<Reading> {
    const known = latest;
    // In this order, rows that are being archived meanwhile are seen twice rather than not at all.
    const note = await readNote(this.file, known?.note);
    const archive = await readNote(archiveFileOf(this.file), known?.archive);
    if (!note) {
      throw new InputError(
        phrase(`The ledger ${this.file} does not exist.`, `台账 ${this.file} 不存在。`),
        phrase('Check its path, or run "reins init" to make one.', '请检查路径，或运行 "reins init" 新建一份。'),
      );
    }
    try {
      const options = { vocabulary: this.vocabulary, archive: archive?.text, previous: known?.ledger };
      return (latest = { note, archive, ledger: await readLedgerPaced(note.text, options) });
    } catch (error) {
      throw error instanceof NoTaskTableError ? new NoTaskTableError(verbatim(this.file)) : error;
    }
  }
}

function attempt<T>(work: () => T): T | Error {
  try {
    return work();
  } catch (error) {
    return error as Error;
  }
}

function isSameText(a = '', b = ''): boolean {
  return a.replaceAll('\r', '') === b.replaceAll('\r', '');
}
