// Text from agents is untrusted. In a note it must not become HTML, load an image, or be run by another plugin.

/** Other plugins run the blocks that carry their name, so only these keep theirs. */
const PLAIN_LANGUAGES = new Set(
  'bash c cpp csharp css diff go html java javascript js json jsx kotlin python py ruby rust sh shell sql text toml ts tsx typescript xml yaml'.split(
    ' ',
  ),
);
const FENCE = /^([ \t]*)(`{3,}(?=[^`]*$)|~{3,})[ \t]*(\S*)/;
/** Splits a trigger in code, where no escape works, and does not show. */
const BREAK = '\u200B';

/** Inline code that is harmless even if a parser does not take it for code. Dataview runs what starts with `=`. */
const SAFE_CODE = /(?<![\\`])`(?!\s*\$?=)[^`<\]|%$\\]+`(?!`)/;
const ACTIVE = /<(?=[^\s=])|!\[|\]:|\]\((?!https?:\/\/|[^\s:&\\)]*\))|`|~~~|%%|\$\$/;
const ESCAPES: Readonly<Record<string, string>> = {
  '<': '&lt;',
  '![': '!\\[',
  ']:': ']\\:',
  '](': ']\\(',
  '`': '&#96;',
  '~~~': '~\\~\\~',
  '%%': '%\\%',
  $$: '$\\$',
};

/** Keeps paragraphs, lists, headings, web links and code. Every code block is closed. */
export function inertMarkdown(text: string): string {
  const lines = text.split(/\r\n?|\n/);
  const shown: string[] = [];
  for (let index = 0; index < lines.length; index++) {
    const line = lines[index] ?? '';
    const [, indent = '', fence, language = ''] = FENCE.exec(line) ?? [];
    if (!fence) {
      shown.push(inertProse(line).replace(/^[\s>*+\d.)-]*(?=\$?=)/, `$&${BREAK}`));
      continue;
    }
    const code: string[] = [];
    while (++index < lines.length && !closes(fence, lines[index] ?? '')) code.push(outdented(lines[index], indent));
    shown.push(codeBlock(code.join('\n'), language));
  }
  return shown.join('\n');
}

/** Gives back, for a model to read, the inline code that had to be escaped. */
export function withCodeRestored(text: string): string {
  const unescaped = (code: string): string =>
    Object.entries(ESCAPES).reduce((rest, [active, escape]) => rest.split(escape).join(active), code);
  return text.replace(/&#96;.*?&#96;/g, unescaped).replaceAll(BREAK, '');
}

/** One line of plain text, safe in a heading, a list item, a table cell or a link's label. */
export function inertLine(text: string): string {
  const line = text.replace(/\s+/g, ' ').trim();
  return outsideCode(line, (prose) =>
    prose
      .replace(/[\\[\]|*~%$]|^[#>+=-]|(?<![\p{L}\d])_/gu, '\\$&')
      .replaceAll('<', '&lt;')
      .replaceAll('`', '&#96;'),
  );
}

/** A command's output or other literal text, as a block that it cannot close. */
export function codeBlock(text: string, language = 'text'): string {
  // Templater and Dataview look inside code blocks too.
  const code = text.replaceAll('<%', `<${BREAK}%`).replace(/^\s*(?=\$?=)/, `$&${BREAK}`);
  return fenced(code, PLAIN_LANGUAGES.has(language) ? language : 'text');
}

/** The exact text between fences that it cannot close. For a prompt; a note needs `codeBlock`. */
export function fenced(text: string, language = ''): string {
  const longestRun = (text.match(/`{3,}/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 2);
  const fence = '`'.repeat(longestRun + 1);
  return `${fence}${language}\n${text}\n${fence}`;
}

function inertProse(line: string): string {
  return outsideCode(line, (prose) => prose.replace(new RegExp(ACTIVE, 'g'), (found) => ESCAPES[found] ?? ''));
}

function outsideCode(line: string, escape: (prose: string) => string): string {
  const parts = line.split(new RegExp(`(${SAFE_CODE.source})`));
  return parts.map((part, index) => (index % 2 === 0 ? escape(part) : part)).join('');
}

function closes(fence: string, line: string): boolean {
  return /^(?:`+|~+)$/.test(line.trim()) && line.trim().startsWith(fence);
}

function outdented(line = '', indent: string): string {
  return line.startsWith(indent) ? line.slice(indent.length) : line;
}
