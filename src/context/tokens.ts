const CHARACTERS_PER_TOKEN = 3.5;
/** A Chinese character takes two more bytes than a letter, and is about one token. */
const TOKENS_PER_EXTRA_BYTE = 0.375;

/** A rough count, the same for every model. It sizes budgets; spending is counted from what the model reports. */
export function estimateTokens(text: string): number {
  const extraBytes = Buffer.byteLength(text) - text.length;
  return Math.ceil(text.length / CHARACTERS_PER_TOKEN + extraBytes * TOKENS_PER_EXTRA_BYTE);
}
