/** Patterns by their cues: words of which a text must have one for the pattern to match. */
export type Wording = Readonly<Record<string, string | readonly string[]>>;

const compiled = new Map<string, RegExp>();

/** Whether any pattern matches, in any case. A pattern takes longer to compile than to run, so it waits for its cue. */
export function says(wording: Wording, text: string): boolean {
  const lower = text.toLowerCase();
  return Object.entries(wording).some(
    ([cues, patterns]) =>
      cues.split(', ').some((cue) => lower.includes(cue)) &&
      [patterns].flat().some((pattern) => compile(pattern).test(text)),
  );
}

function compile(pattern: string): RegExp {
  const regex = compiled.get(pattern) ?? new RegExp(pattern, 'i');
  compiled.set(pattern, regex);
  return regex;
}
