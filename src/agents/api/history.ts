import type { ContentBlockParam, MessageParam, TextBlockParam } from '@anthropic-ai/sdk/resources/messages';
import { estimateTokens } from '../../context/tokens';

export const BREAKPOINT = { cache_control: { type: 'ephemeral' } } as const;

/** The messages of one context. They only grow, so each request begins with all of the one before. */
export class History {
  private readonly messages: { role: MessageParam['role']; content: ContentBlockParam[] }[] = [];
  private readonly openingTokens: number;
  private tokens: number;

  constructor(instructions: string, opening: readonly string[]) {
    this.tokens = estimateTokens(instructions);
    this.add('user', opening.map(textBlock));
    this.openingTokens = this.tokens;
  }

  add(role: MessageParam['role'], content: ContentBlockParam[]): void {
    this.messages.push({ role, content });
    this.tokens += estimateTokens(JSON.stringify(content));
  }

  get hasReplies(): boolean {
    return this.messages.length > 1;
  }

  /** A context that opens nearly full still gets room to work in, or it would be handed off at every turn. */
  isFull(limit: number): boolean {
    return this.tokens > Math.max(limit, this.openingTokens + limit / 2);
  }

  /** One breakpoint stores this request; the other, where the last request ended, finds it however long the turn. */
  withBreakpoints(): MessageParam[] {
    const marked = this.messages.filter(({ role }) => role === 'user').slice(-2);
    return this.messages.map((message) => {
      if (!marked.includes(message)) return message;
      const last = message.content.at(-1);
      return {
        ...message,
        content: message.content.map((block) => (block === last ? { ...block, ...BREAKPOINT } : block)),
      };
    });
  }
}

export function textBlock(text: string): TextBlockParam {
  return { type: 'text', text };
}
