/** One pattern out of many, each of which fits on a line. All take the first one's flags. */
export function anyOf(...patterns: [RegExp, ...RegExp[]]): RegExp {
  return new RegExp(patterns.map(({ source }) => source).join('|'), patterns[0].flags);
}

/** Of each match, the first group that took part in it. */
export function captures(text: string, pattern: RegExp): string[] {
  return Array.from(text.matchAll(pattern), ([, ...groups]) => groups.find(Boolean) ?? '');
}
