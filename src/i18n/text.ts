/** Anyone's text as one line with no control characters, for a terminal, a commit's subject or a list. */
export function oneLine(text: string): string {
  return text.replace(/[\s\p{Cc}]+/gu, ' ').trim();
}
