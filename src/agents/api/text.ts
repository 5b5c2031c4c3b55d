import type { TextBlockParam } from '@anthropic-ai/sdk/resources/messages';

export function textBlock(text: string): TextBlockParam {
  return { type: 'text', text: wellFormed(text) };
}

/** Text that was cut to a length may end in half a character, for which the API refuses the whole request. */
export function wellFormed(text: string): string {
  return Buffer.from(text).toString();
}

/** The words in a message or a tool's result. */
export function textOf(content: string | readonly object[] = ''): string {
  if (typeof content === 'string') return content;
  return content.flatMap((block) => ('text' in block ? block.text : [])).join('\n');
}
