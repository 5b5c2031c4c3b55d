import type { AgentRequest, AgentResult } from '../agent';
import type { Assignment } from '../back-end';
import { badReport, noReport, tooLarge, type Stop } from '../failures';
import { causeOfStatus, faultOf, meansContextFull } from '../faults';
import { earlyExit, limitIn } from '../programs/endings';
import { eventOn } from '../programs/lines';
import { Meter } from '../programs/meter';
import type { Exit } from '../programs/supervise';
import { checkReportText } from '../report';
import { announce, transcribe } from '../transcript';
import { codexFolder } from './config';
import { SessionLog, usageOf, type CodexUsage } from './session-log';

type Item =
  | { readonly type: 'agent_message'; readonly text: string }
  | { readonly type: 'command_execution'; readonly command: string; readonly aggregated_output?: string }
  | { readonly type: 'file_change'; readonly changes: readonly { readonly path: string; readonly kind: string }[] };

type CodexEvent =
  | { readonly type: 'thread.started'; readonly thread_id: string }
  | { readonly type: 'item.started' | 'item.completed'; readonly item: Item }
  | { readonly type: 'turn.completed'; readonly usage?: CodexUsage }
  | { readonly type: 'turn.failed'; readonly error: { readonly message: string } }
  | { readonly type: 'error'; readonly message: string };

/** Follows the events of one run of Codex. Those that it does not know are ignored. */
export class CodexSession<Report> {
  private readonly meter: Meter;
  private log?: SessionLog;
  private lastWords = '';
  private failure?: string;
  private total?: CodexUsage;
  private refusals = 0;

  constructor(
    private readonly request: AgentRequest<Report>,
    private readonly assignment: Assignment,
  ) {
    this.meter = new Meter('codex', request, assignment);
  }

  hear(line: string): Stop | undefined {
    const event = eventOn<CodexEvent>(line);
    switch (event?.type) {
      case 'thread.started':
        this.log = new SessionLog(codexFolder(this.assignment.device.env), event.thread_id);
        break;
      case 'item.started':
        this.relay(event.item);
        break;
      case 'item.completed':
        this.record(event.item);
        break;
      case 'turn.completed':
        this.total = event.usage ?? {};
        break;
      case 'turn.failed':
        this.failure = event.error.message;
        break;
      case 'error':
        return this.weigh(event.message);
    }
    return undefined;
  }

  async poll(): Promise<Stop | undefined> {
    const calls = (await this.log?.newCalls()) ?? [];
    for (const { usage, model } of calls) this.meter.count(usage, model);
    return calls.at(-1)?.goesOn ? this.meter.limitReached : undefined;
  }

  conclude(ending: Exit | Stop): AgentResult<Report> {
    this.meter.settle(usageOf(this.total));
    if (ending.kind !== 'exited') return ending;
    if (this.failure !== undefined) {
      if (meansContextFull(this.failure)) return tooLarge(this.failure);
      return faultOf('codex', causeOfStatus(statusIn(this.failure), this.failure), this.failure);
    }
    if (!this.total) return earlyExit('codex', ending, this.log !== undefined);

    const checked = checkReportText(this.request.report, this.lastWords);
    if (checked.kind === 'reported') return checked;
    if (this.lastWords.includes('{')) return badReport(checked.problem);
    return limitIn('codex', this.lastWords) ?? noReport(this.lastWords);
  }

  /** Left alone, Codex retries even a bad key. A login gets one more try, in which its token is renewed. */
  private weigh(message: string): Stop | undefined {
    transcribe(this.request, message);
    if (statusIn(message) !== 401) return undefined;
    const isHopeless = this.assignment.billing === 'api' || this.refusals++ > 0;
    return isHopeless ? faultOf('codex', 'bad-key', message.replace(/^Reconnecting.*?\((.*)\)$/, '$1')) : undefined;
  }

  private relay(item: Item): void {
    const { request } = this;
    if (item.type === 'command_execution') {
      transcribe(request, `> ${item.command}`);
      announce(request, 'run', item.command.replace(/^\S*sh -l?c (['"]?)(.*)\1$/s, '$2'));
    }
    for (const { kind, path } of item.type === 'file_change' ? item.changes : []) {
      transcribe(request, `> ${kind} ${path}`);
      announce(request, kind === 'add' ? 'write' : 'edit', path);
    }
  }

  private record(item: Item): void {
    if (item.type === 'command_execution') transcribe(this.request, item.aggregated_output ?? '');
    if (item.type !== 'agent_message') return;
    this.lastWords = item.text;
    transcribe(this.request, item.text);
  }
}

/** Codex gives its errors only as text. */
function statusIn(message: string): number | undefined {
  const status = /\bstatus:? (\d{3})\b/.exec(message)?.[1];
  if (status) return Number(status);
  return message.includes('invalid_request_error') ? 400 : undefined;
}
