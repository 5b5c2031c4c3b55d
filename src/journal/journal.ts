import { appendFileSync } from 'node:fs';
import { mkdir, open, stat } from 'node:fs/promises';
import path from 'node:path';
import { unlessMissing } from '../common/missing';
import { catchUp, saveCheckpoint } from './checkpoint';
import { JOURNAL_VERSION, type EventBody, type JournalEvent } from './events';
import { journalFolder, segmentAt, type Position } from './segments';
import { applyEvent, type JournalState } from './state';
import { timestamp } from './time';

/** The writing end of the journal. Only the holder of the coordinator's lock opens it. */
export class Journal {
  /** Set once a write has failed: what followed a torn line on the same line would be lost with it. */
  private failure?: Error;

  private constructor(
    private readonly stateDir: string,
    readonly state: JournalState,
    private position: Position,
    /** How far the checkpoint has come. */
    private saved: Position,
  ) {}

  static async open(stateDir: string): Promise<Journal> {
    await mkdir(journalFolder(stateDir), { recursive: true });
    const { state, position, saved } = await catchUp(stateDir);
    const file = path.join(journalFolder(stateDir), position.segment);
    const size = position.segment === '' ? 0 : ((await unlessMissing(stat(file)))?.size ?? 0);
    if (size === position.offset) return new Journal(stateDir, state, position, saved);
    // A torn last line is ended, to keep it apart from the next. Where a power cut took lines
    // that the checkpoint has counted, blank ones fill their place, so that readers miss none that follow.
    appendFileSync(file, '\n'.repeat(Math.max(position.offset - size, 1)));
    return Journal.open(stateDir);
  }

  /** Synchronous, so that a cost is counted before the next call can start. Throws on a full disk. */
  append(body: EventBody): void {
    if (this.failure) throw this.failure;
    const now = new Date();
    const line = `${JSON.stringify({ v: JOURNAL_VERSION, at: timestamp(now), ...body })}\n`;
    // Never back to an earlier segment, even if the clock goes back.
    const today = segmentAt(now.getTime());
    if (today > this.position.segment) this.position = { segment: today, offset: 0 };
    try {
      appendFileSync(this.file, line);
    } catch (error) {
      this.failure = error as Error;
      throw error;
    }
    this.position = { ...this.position, offset: this.position.offset + Buffer.byteLength(line) };
    applyEvent(this.state, JSON.parse(line) as JournalEvent);
  }

  /** Makes what was appended survive a power cut. */
  async flush(): Promise<void> {
    const handle = await open(this.file, 'a');
    await handle.sync().finally(() => handle.close());
  }

  async checkpoint(): Promise<void> {
    const { state, position, saved } = this;
    if (this.failure || (position.segment === saved.segment && position.offset === saved.offset)) return;
    await saveCheckpoint(this.stateDir, { state, position });
    this.saved = position;
  }

  private get file(): string {
    return path.join(journalFolder(this.stateDir), this.position.segment);
  }
}
