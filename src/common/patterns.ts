/** One pattern out of many, each of which fits on a line. All take the first one's flags. */
export function anyOf(...patterns: [RegExp, ...RegExp[]]): RegExp {
  return new RegExp(patterns.map(({ source }) => source).join('|'), patterns[0].flags);
}

/** Of each match, the first group that took part in it. */
export function captures(text: string, pattern: RegExp): string[] {
  return Array.from(text.matchAll(pattern), ([, ...groups]) => groups.find(Boolean) ?? '');
}

/** A name as part of a pattern. */
export function literally(name: string): string {
  return name.replace(/[$?]/g, '\\$&');
}

/** The same, where it is no part of a longer name. `\b` would miss `user$` and `数量`. */
export function wholeName(name: string): string {
  return `(?<![\\w$])${literally(name)}(?![\\w$])`;
}
