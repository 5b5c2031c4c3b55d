import type { ContentBlockParam, RawContentBlockDelta } from '@anthropic-ai/sdk/resources/messages';
import { estimateTokens } from '../../context/tokens';
import type { Usage } from '../../journal/records';

/** Endpoints differ in which counters they send, and some send none. */
export interface ReportedUsage {
  input_tokens?: number;
  output_tokens?: number;
  cache_read_input_tokens?: number;
  cache_creation_input_tokens?: number;
}

export interface WholeMessage {
  readonly model?: string;
  readonly content?: ContentBlockParam[];
  readonly stop_reason?: string | null;
  readonly usage?: ReportedUsage;
}

export type StreamEvent =
  | { type: 'message_start'; message?: WholeMessage }
  | { type: 'content_block_start'; index: number; content_block: ContentBlockParam }
  | { type: 'content_block_delta'; index: number; delta: RawContentBlockDelta }
  | { type: 'message_delta'; delta?: WholeMessage; usage?: ReportedUsage }
  | { type: 'message_stop' };

/**
 * A model's reply as it arrives. The SDK's own accumulator throws where usage is missing or a tool's input is
 * broken; compatible endpoints send both, and half a reply must still be paid for.
 */
export class Reply {
  model?: string;
  stopReason?: string;
  private readonly usage: ReportedUsage = {};
  private readonly blocks = new Map<number, ContentBlockParam>();
  private readonly toolInputs = new Map<number, string>();

  add(event: StreamEvent): void {
    if (event.type === 'message_start') this.merge(event.message ?? {});
    else if (event.type === 'content_block_start') this.blocks.set(event.index, event.content_block);
    else if (event.type === 'content_block_delta') this.extend(event.index, event.delta);
    else if (event.type === 'message_delta') this.merge({ ...event.delta, usage: event.usage });
    else if (event.type === 'message_stop') this.stopReason ??= 'end_turn';
  }

  merge({ model, content, stop_reason, usage }: WholeMessage): void {
    this.model = model || this.model;
    this.stopReason = stop_reason ?? this.stopReason;
    content?.forEach((block, index) => this.blocks.set(index, block));
    // Counters are running totals, so a zero or a null adds nothing to what is known.
    Object.assign(this.usage, Object.fromEntries(Object.entries(usage ?? {}).filter(([, count]) => count > 0)));
  }

  /** The blocks, fit to be sent back. A tool's input that is not a whole JSON object is empty. */
  get content(): ContentBlockParam[] {
    return [...this.blocks]
      .map(([index, block]) => (block.type === 'tool_use' ? { ...block, input: this.inputOf(index, block) } : block))
      .filter((block) => block.type !== 'text' || block.text?.trim());
  }

  /** What the endpoint did not count is estimated, so that no call is free. */
  usageOr(estimateInput: () => number): Usage {
    const counted = usageOf(this.usage);
    const hasInput = counted.input + counted.cacheRead + counted.cacheWrite > 0;
    const hasOutput = counted.output > 0 && this.stopReason !== undefined;
    const written = JSON.stringify([...this.blocks.values(), ...this.toolInputs.values()]);
    return {
      ...counted,
      input: hasInput ? counted.input : estimateInput(),
      output: hasOutput ? counted.output : Math.max(counted.output, estimateTokens(written)),
    };
  }

  private extend(index: number, delta: RawContentBlockDelta): void {
    const block = this.blocks.get(index);
    if (delta.type === 'input_json_delta') {
      this.toolInputs.set(index, (this.toolInputs.get(index) ?? '') + delta.partial_json);
    } else if (delta.type === 'text_delta' && block?.type === 'text') {
      block.text = (block.text ?? '') + delta.text;
    } else if (delta.type === 'thinking_delta' && block?.type === 'thinking') {
      block.thinking = (block.thinking ?? '') + delta.thinking;
    } else if (delta.type === 'signature_delta' && block?.type === 'thinking') {
      block.signature = delta.signature;
    }
  }

  private inputOf(index: number, block: { input: unknown }): unknown {
    const streamed = this.toolInputs.get(index);
    try {
      const input: unknown = streamed ? JSON.parse(streamed) : block.input;
      return typeof input === 'object' && input !== null && !Array.isArray(input) ? input : {};
    } catch {
      return {};
    }
  }
}

export function usageOf(reported: ReportedUsage = {}): Usage {
  return {
    input: reported.input_tokens ?? 0,
    output: reported.output_tokens ?? 0,
    cacheRead: reported.cache_read_input_tokens ?? 0,
    cacheWrite: reported.cache_creation_input_tokens ?? 0,
  };
}
