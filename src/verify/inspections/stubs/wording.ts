/** Patterns by their cues: words of which a text must have one for the pattern to match. */
export type Wording = Readonly<Record<string, string | readonly string[]>>;

const compiled = new Map<string, RegExp>();

export function says(wording: Wording, text: string): boolean {
  return wordsSaid(wording, text) !== undefined;
}

/** The first match, in any case. A pattern takes longer to compile than to run, so it waits for its cue. */
export function wordsSaid(wording: Wording, text: string): string | undefined {
  const lower = text.toLowerCase();
  return Object.entries(wording)
    .filter(([cues]) => cues.split(', ').some((cue) => lower.includes(cue)))
    .flatMap(([, patterns]) => patterns)
    .map((pattern) => compile(pattern).exec(text)?.[0])
    .find(Boolean);
}

function compile(pattern: string): RegExp {
  const regex = compiled.get(pattern) ?? new RegExp(pattern, 'i');
  compiled.set(pattern, regex);
  return regex;
}
