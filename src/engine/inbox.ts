// Only the coordinator writes the journal. Other hosts leave it requests, each a file, and collect its replies.
import { randomUUID } from 'node:crypto';
import { readdir, rm } from 'node:fs/promises';
import path from 'node:path';
import { unlessMissing } from '../common/missing';
import type { Phrase } from '../i18n/phrase';
import type { EventBody } from '../journal/events';
import type { Action } from '../journal/records';
import type { Repository } from '../workspace/repository';
import { readJson, writeWhole } from './files';

export interface Decision {
  readonly action: Action;
  readonly id: string;
  /** The note for `reject`, `retry` and `revert`; the answer for `answer`; the summary for `submit`. */
  readonly text?: string;
  /** For `retry`: the finished stage to go back to. */
  readonly stage?: string;
  /** For `submit`: the work is an outline for an agent to fill in. */
  readonly skeleton?: boolean;
}

export type Request =
  /** `seen` is when the phase that the person decided on began: a decision never applies to a later one. */
  | { readonly type: 'decision'; readonly decision: Decision; readonly seen?: string }
  /** For the run with this start time only. */
  | { readonly type: 'stop'; readonly run: string; readonly task?: string }
  | { readonly type: 'record'; readonly event: EventBody };

export interface Reply {
  readonly message: Phrase;
  /** `input` where the decision made no sense; `failed` where it could not be carried out. */
  readonly refusal?: 'input' | 'failed';
}

const REQUEST = '.request';
const REPLY = '.reply';

export class Inbox {
  readonly folder: string;

  constructor({ stateDir }: Repository) {
    this.folder = path.join(stateDir, 'inbox');
  }

  /** Gives the request's name. */
  async post(request: Request): Promise<string> {
    const name = `${Date.now()}-${randomUUID()}`;
    await writeWhole(this.file(name, REQUEST), JSON.stringify(request));
    return name;
  }

  /** The names of the requests, oldest first. */
  async pending(): Promise<string[]> {
    const files = (await unlessMissing(readdir(this.folder))) ?? [];
    return files.flatMap((file) => (file.endsWith(REQUEST) ? [file.slice(0, -REQUEST.length)] : [])).sort();
  }

  read(name: string): Promise<Request | undefined> {
    return readJson<Request>(this.file(name, REQUEST));
  }

  async close(name: string, reply?: Reply): Promise<void> {
    if (reply) await writeWhole(this.file(name, REPLY), JSON.stringify(reply), { fsync: false });
    await rm(this.file(name, REQUEST), { force: true });
  }

  async collect(name: string): Promise<Reply | undefined> {
    const reply = await readJson<Reply>(this.file(name, REPLY));
    if (reply) await rm(this.file(name, REPLY));
    return reply;
  }

  private file(name: string, kind: string): string {
    return path.join(this.folder, name + kind);
  }
}
