import type { ContentBlockParam, MessageParam } from '@anthropic-ai/sdk/resources/messages';
import { estimateTokens } from '../../context/tokens';
import { textBlock } from './text';

export const BREAKPOINT = { cache_control: { type: 'ephemeral' } } as const;

type Speaker = 'user' | 'assistant';

/** The messages of one context. They only grow, so each request begins with all of the one before. */
export class History {
  private readonly messages: { role: Speaker; content: ContentBlockParam[] }[] = [];
  private readonly openingTokens: number;
  private tokens: number;

  constructor(instructions: string, opening: readonly string[]) {
    this.tokens = estimateTokens(instructions);
    this.add('user', opening.map(textBlock));
    this.openingTokens = this.tokens;
  }

  add(role: Speaker, content: ContentBlockParam[]): void {
    this.messages.push({ role, content });
    this.tokens += estimateTokens(JSON.stringify(content));
  }

  /** To the newest message, before it is sent. */
  append(block: ContentBlockParam): void {
    this.messages.at(-1)?.content.push(block);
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
      const last = { ...message.content.at(-1), ...BREAKPOINT } as ContentBlockParam;
      return { ...message, content: message.content.with(-1, last) };
    });
  }
}
