// What the text alone says of a name, which is much quicker to ask than a syntax tree.

/** Whether the code assigns or annotates a member of this name, on any object. */
export function writes(code: string, name: string): boolean {
  const member = `\\.${literally(name)}\\b`;
  return new RegExp(
    `${member}[\\w., ]*(\\?\\?|\\|\\|)?=(?![=>])|^\\s*self${member}:|\\b(as|for) self${member}`,
    'm',
  ).test(code);
}

/** Any mention counts but a read, such as `self.x` or `this.x()`. */
export function isDefinedIn(code: string, name: string): boolean {
  return new RegExp(`(?<![\\w$.])${literally(name)}(?![\\w$])`).test(code) || writes(code, name);
}

/** A name as part of a pattern. */
export function literally(name: string): string {
  return name.replaceAll('$', '\\$');
}

/** Whether a script declares and exports the name in one statement. */
export function plainlyExports(text: string, name: string): boolean {
  const declared = name === 'default' ? 'default' : `(?!default)([a-z]+\\*? ){1,3}${literally(name)}`;
  return new RegExp(`^export ${declared}(?![\\w$])`, 'm').test(text);
}
