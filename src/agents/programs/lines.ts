/** A line is passed on in pieces beyond this, so that a program that never ends one cannot fill the memory. */
const LONGEST_LINE = 8_000_000;

export interface LineSplitter {
  add(text: string): void;
  end(): void;
}

export function lineSplitter(onLine: (line: string) => void): LineSplitter {
  let pending = '';
  const end = (): void => {
    if (pending !== '') onLine(pending);
    pending = '';
  };
  return {
    add(text) {
      const [first = '', ...rest] = text.split('\n');
      pending += first;
      for (const line of rest) {
        onLine(pending);
        pending = line;
      }
      if (pending.length > LONGEST_LINE) end();
    },
    end,
  };
}

/** The event on a line of JSON Lines. Programs print other things too, and those are none. */
export function eventOn<Event extends object>(line: string): Event | undefined {
  try {
    return line.startsWith('{') ? (JSON.parse(line) as Event) : undefined;
  } catch {
    return undefined;
  }
}
