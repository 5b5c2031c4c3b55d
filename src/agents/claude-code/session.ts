import type { ContentBlockParam, ToolResultBlockParam, ToolUseBlockParam } from '@anthropic-ai/sdk/resources/messages';
import { estimateTokens } from '../../context/tokens';
import type { AgentRequest, AgentResult } from '../agent';
import { Reply, usageOf, type StreamEvent } from '../api/reply';
import { textOf } from '../api/text';
import type { Assignment } from '../back-end';
import type { Stop } from '../failures';
import { causeOfStatus, faultOf, LONGEST_WAIT_MS } from '../faults';
import { earlyExit } from '../programs/endings';
import { eventOn } from '../programs/lines';
import { Meter } from '../programs/meter';
import type { Exit } from '../programs/supervise';
import { announce, transcribe } from '../transcript';
import { resultOf } from './outcome';
import { CLAUDE_TOOLS, REPORT_TOOL, type ClaudeEvent, type Outcome, type Retry } from './protocol';

/** Follows the events of one run of Claude Code. Those that it does not know are ignored, in whatever order. */
export class ClaudeSession<Report> {
  private readonly meter: Meter;
  private readonly toolsByCall = new Map<string, string>();
  private readonly toolsThatWorked = new Set<string>();
  private reply?: Reply;
  private report?: unknown;
  private resetsAt?: Date;
  private outcome?: Outcome;
  private hasSpoken = false;

  constructor(
    private readonly request: AgentRequest<Report>,
    private readonly assignment: Assignment,
  ) {
    this.meter = new Meter('claude-code', request, assignment);
  }

  hear(line: string): Stop | undefined {
    const event = eventOn<ClaudeEvent>(line);
    this.hasSpoken ||= event !== undefined;
    switch (event?.type) {
      case 'stream_event':
        return this.follow(event.event);
      case 'system':
        if (event.subtype === 'init') return this.checkSandbox(event.sandbox_enabled);
        return event.subtype === 'api_retry' ? this.weigh(event) : undefined;
      case 'assistant':
      case 'user':
        if (Array.isArray(event.message.content)) event.message.content.forEach((block) => this.relay(block));
        break;
      case 'rate_limit_event': {
        const { status, resetsAt } = event.rate_limit_info;
        if (status === 'rejected' && resetsAt) this.resetsAt = new Date(resetsAt * 1000);
        break;
      }
      case 'result':
        this.outcome = event;
    }
    return undefined;
  }

  conclude(ending: Exit | Stop): AgentResult<Report> {
    const { outcome, toolsThatWorked, report, resetsAt } = this;
    this.countReply();
    if (outcome) this.meter.settle(usageOf(outcome.usage), outcome.total_cost_usd);
    if (ending.kind !== 'exited') return ending;
    if (!outcome) return earlyExit('claude-code', ending, this.hasSpoken);
    return resultOf(outcome, { toolsThatWorked, report, resetsAt }, this.request);
  }

  /** An organisation's managed settings win over ours. */
  private checkSandbox(isEnabled: boolean | undefined): Stop | undefined {
    const isMissing =
      isEnabled === false && this.assignment.device.sandbox !== 'off' && this.request.tools.includes('run');
    return isMissing ? faultOf('claude-code', 'setup', 'sandbox_enabled: false') : undefined;
  }

  private follow(event: StreamEvent): Stop | undefined {
    if (event.type === 'message_start') {
      this.countReply();
      this.reply = new Reply();
    }
    this.reply?.add(event);
    if (event.type !== 'message_stop') return undefined;
    const isReport = this.reply?.content.some((block) => block.type === 'tool_use' && block.name === REPORT_TOOL);
    this.countReply();
    return isReport ? undefined : this.meter.limitReached;
  }

  private countReply(): void {
    const { reply, request } = this;
    if (reply)
      this.meter.count(
        reply.usageOr(() => estimateTokens(request.instructions + request.prompt)),
        reply.model,
      );
    this.reply = undefined;
  }

  /** Left alone, Claude Code retries even a bad key. A login gets one more try, in which its token is renewed. */
  private weigh({ error_status, error, attempt, retry_delay_ms }: Retry): Stop | undefined {
    const said = [error_status, error].filter(Boolean).join(' ');
    const cause = causeOfStatus(error_status ?? undefined, said);
    const isHopeless = cause === 'bad-key' && (this.assignment.billing === 'api' || attempt > 1);
    if (!isHopeless && retry_delay_ms <= LONGEST_WAIT_MS) return undefined;
    return faultOf('claude-code', cause, said, new Date(Date.now() + retry_delay_ms));
  }

  private relay(block: ContentBlockParam): void {
    if (block.type === 'text') transcribe(this.request, block.text);
    else if (block.type === 'tool_use') this.relayCall(block);
    else if (block.type === 'tool_result') this.relayResult(block);
  }

  private relayCall({ id, name, input }: ToolUseBlockParam): void {
    this.toolsByCall.set(id, name);
    transcribe(this.request, `> ${name} ${JSON.stringify(input)}`);
    if (name === REPORT_TOOL) this.report = input;
    const tool = CLAUDE_TOOLS[name];
    const { file_path, command, pattern } = input as Partial<Record<string, unknown>>;
    const target = file_path ?? command ?? pattern;
    if (tool && typeof target === 'string') announce(this.request, tool, target);
  }

  private relayResult({ tool_use_id, content, is_error }: ToolResultBlockParam): void {
    const text = textOf(content);
    transcribe(this.request, text);
    if (!is_error || text.startsWith('Exit code')) this.toolsThatWorked.add(this.toolsByCall.get(tool_use_id) ?? '');
  }
}
