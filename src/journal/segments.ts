// The journal is one JSON Lines file for each UTC day, so that a review reads only the days that it shows.
import { createReadStream } from 'node:fs';
import { readdir } from 'node:fs/promises';
import path from 'node:path';
import { unlessMissing } from '../common/missing';
import { ReinsError } from '../i18n/errors';
import { phrase } from '../i18n/phrase';
import { JOURNAL_VERSION, type JournalEvent } from './events';

const NEWLINE = 0x0a;

/** A place between two lines of the journal. */
export interface Position {
  readonly segment: string;
  readonly offset: number;
}

export const START: Position = { segment: '', offset: 0 };

export function journalFolder(stateDir: string): string {
  return path.join(stateDir, 'journal');
}

export function segmentAt(timeMs: number): string {
  return `${new Date(timeMs).toISOString().slice(0, 10)}.jsonl`;
}

async function listSegments(stateDir: string): Promise<string[]> {
  const names = (await unlessMissing(readdir(journalFolder(stateDir)))) ?? [];
  return names.filter((name) => name.endsWith('.jsonl')).sort();
}

/** Visits every whole line after a position, and gives the position after the last. */
export async function scanEvents(
  stateDir: string,
  from: Position,
  visit: (event: JournalEvent) => void,
): Promise<Position> {
  let position = from;
  for (const segment of await listSegments(stateDir)) {
    if (segment < from.segment) continue;
    const start = segment === from.segment ? from.offset : 0;
    position = { segment, offset: await scanSegment(stateDir, segment, start, visit) };
  }
  return position;
}

/** The events of a period, oldest first. */
export async function readEvents(stateDir: string, fromMs = 0, toMs = Infinity): Promise<JournalEvent[]> {
  const events: JournalEvent[] = [];
  const keep = (event: JournalEvent): void => {
    const atMs = Date.parse(event.at);
    if (atMs >= fromMs && atMs <= toMs) events.push(event);
  };
  for (const segment of await listSegments(stateDir)) {
    const wanted = segment >= segmentAt(fromMs) && (toMs === Infinity || segment <= segmentAt(toMs));
    if (wanted) await scanSegment(stateDir, segment, 0, keep);
  }
  return events;
}

async function scanSegment(
  stateDir: string,
  segment: string,
  start: number,
  visit: (event: JournalEvent) => void,
): Promise<number> {
  let offset = start;
  let rest = Buffer.alloc(0);
  const file = path.join(journalFolder(stateDir), segment);
  for await (const chunk of createReadStream(file, { start, highWaterMark: 512 * 1024 })) {
    const bytes = Buffer.concat([rest, chunk as Buffer]);
    const end = bytes.lastIndexOf(NEWLINE) + 1;
    for (const line of bytes.toString('utf8', 0, end).split('\n')) {
      const event = parseLine(line);
      if (event) visit(event);
    }
    offset += end;
    rest = bytes.subarray(end);
  }
  return offset;
}

/** Undefined for a line that a kill or a full disk tore. */
function parseLine(line: string): JournalEvent | undefined {
  if (line === '') return undefined;
  let event: JournalEvent;
  try {
    event = JSON.parse(line) as JournalEvent;
  } catch {
    return undefined;
  }
  if (event.v > JOURNAL_VERSION) {
    throw new ReinsError(
      phrase('The journal was written by a newer Reins.', '日志由更新版本的 Reins 写入。'),
      phrase('Update the plugin and the command line.', '请更新插件和命令行。'),
    );
  }
  return event;
}
