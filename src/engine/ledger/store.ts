import { realpath } from 'node:fs/promises';
import path from 'node:path';
import { unlessMissing } from '../../common/missing';
import { giveWay } from '../../common/pace';
import { InputError, ReinsError } from '../../i18n/errors';
import { phrase, verbatim } from '../../i18n/phrase';
import { NoTaskTableError, type Ledger } from '../../ledger/ledger';
import type { OwnWords } from '../../ledger/vocabulary/vocabulary';
import { deviceHome } from '../../settings/device';
import { withLock } from '../../workspace/lock';
import type { Host } from '../host';
import { archiveFileOf } from './archive-file';
import { readNote, replaceNote, type StoredNote } from './disk';
import { readLedgerPaced } from './read';

export interface Edit {
  readonly text: string;
  /** The archive's new text, where it changes too. */
  readonly archive?: string;
  /** Whether the edited note reads as intended. If not, nothing is written. */
  holds?(after: Ledger): boolean;
}

interface Edited<E extends Edit> {
  readonly edit: E;
  /** As it is after the edit. */
  readonly ledger: Ledger;
}

const LOCK_PATIENCE_MS = 60_000;
const MOST_TRIES = 50;
const LEISURELY_TRIES = 2;

/** What was read last, by whichever store: hosts open the ledger anew for each call. */
const latest: { note?: StoredNote; archive?: StoredNote; ledger?: Ledger } = {};

/** A ledger and its archive on disk. */
export class LedgerStore {
  constructor(
    private readonly file: string,
    private readonly host: Host,
    private readonly vocabulary?: OwnWords,
  ) {}

  /** The very same object for as long as the file is unchanged. */
  async read(): Promise<Ledger> {
    const { note, archive } = await this.readNotes();
    return (latest.ledger = await this.parse(note.text, archive?.text));
  }

  /** Applies an edit to the ledger as it is now, under its lock. `change` is run again if the note changes meanwhile. */
  async edit<E extends Edit>(change: (ledger: Ledger) => E): Promise<Edited<E>> {
    const target = (await unlessMissing(realpath(this.file))) ?? this.file;
    const locks = path.join(deviceHome(this.host.env), 'locks');
    const tag = checksum(locks + target);
    const work = async (): Promise<Edited<E>> => {
      for (let tries = 0; tries < MOST_TRIES; tries++) {
        const edited = await this.tryEdit(change, tag, tries >= LEISURELY_TRIES);
        if (edited) return edited;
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

  /** Works the edit out at leisure, then puts it in place only if the note is still as it was. */
  private async tryEdit<E extends Edit>(
    change: (ledger: Ledger) => E,
    tag: string,
    isPressed: boolean,
  ): Promise<Edited<E> | undefined> {
    // The note is read from the disk even where the host holds it, so that no host re-encodes one that is not UTF-8.
    const stored = await this.readNotes();
    const held = await this.heldText();
    const before = await this.parse(held ?? stored.note.text, stored.archive?.text);
    // On a long ledger, each of these steps takes most of the time that the window may be held.
    await giveWay();
    const edit = change(before);
    await giveWay();
    const ledger = await this.parse(edit.text, edit.archive ?? before.archive.text, before);
    await giveWay();
    if (edit.holds?.(ledger) === false) throw this.wouldMisread();

    // The archive goes first: a crash in between then repeats rows, and loses none.
    if (ledger.archive.text !== before.archive.text) {
      const archive = await replaceNote(archiveFileOf(this.file), stored.archive, ledger.archive.text, tag);
      if (!archive) return undefined;
    }
    if (edit.text !== before.text) {
      const isReplaced =
        held === undefined
          ? await this.replaceStored(stored.note, edit.text, tag)
          : await this.replaceHeld(held, edit.text);
      if (!isReplaced) return isPressed && edit.archive === undefined ? this.editHeldAtOnce(change, before) : undefined;
    }
    latest.ledger = ledger;
    return { edit, ledger };
  }

  /** The note as the host holds it, with any unsaved typing; undefined where it is not the host's. */
  private async heldText(): Promise<string | undefined> {
    let held: string | undefined;
    return (await this.host.editNote?.(this.file, (text) => (held = text))) ? held : undefined;
  }

  private async replaceHeld(before: string, after: string): Promise<boolean> {
    let isSame = false;
    await this.host.editNote?.(this.file, (text) => {
      isSame = text === before;
      return isSame ? after : text;
    });
    return isSame;
  }

  /** Someone who keeps typing outruns every leisurely try. This holds up the window instead, for one reading. */
  private async editHeldAtOnce<E extends Edit>(
    change: (ledger: Ledger) => E,
    previous: Ledger,
  ): Promise<Edited<E> | undefined> {
    const { readLedger } = await import('../../ledger/read');
    const options = { vocabulary: this.vocabulary, archive: previous.archive.text };
    let edited: Edited<E> | undefined;
    await this.host.editNote?.(this.file, (text) => {
      const before = readLedger(text, { ...options, previous });
      const edit = change(before);
      const ledger = readLedger(edit.text, { ...options, previous: before });
      if (edit.archive !== undefined || edit.holds?.(ledger) === false) return text;
      edited = { edit, ledger };
      return edit.text;
    });
    return edited;
  }

  private async replaceStored(before: StoredNote, text: string, tag: string): Promise<boolean> {
    latest.note = await replaceNote(this.file, before, text, tag);
    return latest.note !== undefined;
  }

  private async readNotes(): Promise<{ note: StoredNote; archive?: StoredNote }> {
    // In this order, rows that are being archived meanwhile are seen twice rather than not at all.
    const note = (latest.note = await readNote(this.file, latest.note));
    const archive = (latest.archive = await readNote(archiveFileOf(this.file), latest.archive));
    if (note) return { note, archive };
    throw new InputError(
      phrase(`The ledger ${this.file} does not exist.`, `台账 ${this.file} 不存在。`),
      phrase('Check its path, or run "reins init" to make one.', '请检查路径，或运行 "reins init" 新建一份。'),
    );
  }

  private async parse(text: string, archive: string | undefined, previous = latest.ledger): Promise<Ledger> {
    try {
      return await readLedgerPaced(text, { vocabulary: this.vocabulary, archive, previous });
    } catch (error) {
      throw error instanceof NoTaskTableError ? new NoTaskTableError(verbatim(this.file)) : error;
    }
  }

  private wouldMisread(): InputError {
    return new InputError(
      phrase(
        `${this.file} would not read as intended after this edit, so it was left as it is.`,
        `这次修改会让 ${this.file} 的读取结果不符合预期，所以没有写入。`,
      ),
      phrase('Make the change by hand.', '请手动修改。'),
    );
  }
}

/** Not `node:crypto`, which is slow to load: two ledgers with one checksum would only share a lock. */
function checksum(text: string): string {
  return [...text].reduce((sum, character) => (sum * 31 + character.charCodeAt(0)) % 2 ** 47, 0).toString(36);
}
