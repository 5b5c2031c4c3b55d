import { createReadStream } from 'node:fs';
import { readdir } from 'node:fs/promises';
import path from 'node:path';
import type { Usage } from '../../journal/records';
import { eventOn, lineSplitter, type LineSplitter } from '../programs/lines';

export interface CodexUsage {
  /** Includes what was read from the cache or written to it. */
  readonly input_tokens?: number;
  readonly cached_input_tokens?: number;
  readonly cache_write_input_tokens?: number;
  readonly output_tokens?: number;
}

export interface LoggedCall {
  readonly usage: Usage;
  readonly model?: string;
  /** Whether the reply used a tool, and so will be followed by another call. */
  readonly goesOn: boolean;
}

interface Entry {
  readonly type: string;
  readonly payload?: { readonly type?: string; readonly model?: string; readonly usage?: CodexUsage };
}

/** Codex prints its usage only when it has finished, too late for a cap. Its session file has each call as it is made. */
export class SessionLog {
  private readonly lines: LineSplitter = lineSplitter((line) => this.read(line));
  private readonly calls: LoggedCall[] = [];
  private file?: string;
  private offset = 0;
  private usedTool = false;

  constructor(
    private readonly codexFolder: string,
    private readonly threadId: string,
  ) {}

  /** The calls since it was last asked. A file that cannot be read has none, and the final total makes up for them. */
  async newCalls(): Promise<LoggedCall[]> {
    try {
      this.file ??= await this.find();
      if (!this.file) return [];
      // One byte a character keeps the offset exact, and all that is read here is ASCII.
      for await (const text of createReadStream(this.file, { start: this.offset, encoding: 'latin1' })) {
        this.offset += (text as string).length;
        this.lines.add(text as string);
      }
    } catch {
      return [];
    }
    return this.calls.splice(0);
  }

  /** Sessions are filed under year, month and day, so this one is in the newest folder or the one before. */
  private async find(): Promise<string | undefined> {
    let paths = [path.join(this.codexFolder, 'sessions')];
    for (let depth = 0; depth < 4; depth++) {
      const listed = paths.slice(-2).map(async (folder) => {
        const names = (await readdir(folder)).filter((name) => !name.startsWith('.'));
        return names.sort().map((name) => path.join(folder, name));
      });
      paths = (await Promise.all(listed)).flat();
    }
    return paths.find((file) => file.endsWith(`${this.threadId}.jsonl`));
  }

  private read(line: string): void {
    const { type, payload } = eventOn<Entry>(line) ?? {};
    if (type === 'response_item' && payload?.type?.endsWith('_call')) this.usedTool = true;
    if (type !== 'token_usage_record') return;
    this.calls.push({ usage: usageOf(payload?.usage), model: payload?.model, goesOn: this.usedTool });
    this.usedTool = false;
  }
}

export function usageOf(reported: CodexUsage = {}): Usage {
  const { input_tokens = 0, cached_input_tokens = 0, cache_write_input_tokens = 0, output_tokens = 0 } = reported;
  return {
    input: Math.max(0, input_tokens - cached_input_tokens - cache_write_input_tokens),
    output: output_tokens,
    cacheRead: cached_input_tokens,
    cacheWrite: cache_write_input_tokens,
  };
}
