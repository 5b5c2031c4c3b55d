/* A cell's Markdown to the text that a reader sees, and back. Spans are bounded, so that any cell takes linear time. */

import { anyOf } from '../../common/patterns';

const MAY_BE_MARKED_UP = /[\\`*_~[<&=%\u00A0]/;
const TAGS = 'a|b|i|u|s|p|em|strong|del|strike|ins|mark|span|font|div|code|kbd|sub|sup|small|center|nobr|img|ul|ol';

const MARKUP = anyOf(
  /\\(?<escaped>[!-/:-@[-`{-~])/gi,
  /(?<!`)(?<ticks>`{1,3})(?!`)(?<code>.{1,1000}?)(?<!`)\k<ticks>(?!`)/,
  /!?\[\[(?<wikilink>[^[\]]{1,500})\]\]/,
  /!?\[(?<label>(?:[^[\]]|\[[^[\]]{0,100}\]){0,500})\]\((?:[^()]|\([^()]{0,100}\)){0,1000}\)/,
  /(?<!\w)\[(?<referring>[^[\]]{1,200})\]\[[^[\]]{0,100}\]|\[\^\w{1,50}\]/,
  /<(?<url>https?:[^\s<>]{1,1000})>/,
  /(?<lineBreak><\/?br ?\/?>|<\/li>)/,
  /<input [^<>]{0,100}>/,
  new RegExp(`<!--.{0,1000}?-->|%%.{0,1000}?%%|</?(?:${TAGS}|li)(?: [^<>]{0,500})?/?>`),
  /&(?<entity>#\d{1,6}|#x[\da-f]{1,5}|[a-z]{2,6});/,
  /(?<![\w/*])(?<stars>\*{1,3})(?![\s*/])(?<starred>.{1,1000}?)(?<![\s\\/*])\k<stars>/,
  /(?<pair>~~|\*\*(?!\/)|(?<![\w=])==(?![\s=]))(?<paired>.{1,1000}?)(?<!\\)\k<pair>/,
  /(?<![\w/.])(?<bars>_{1,2})(?![\s_])(?<barred>.{1,1000}?)(?<![\s\\])\k<bars>(?!\.?\w)/,
);

const STRUCK = /\\.|`[^`]*`|(~~.{1,1000}?~~|<(s|del|strike)>.{0,1000}?<\/\2>)/gi;
const LINK = /\\.|`[^`]*`|\[\[([^[\]|#\\]{1,500})[^[\]]{0,500}\]\]|\]\((?:<([^<>]{1,500})>|([^()\s]{1,500}))/g;
const WRITTEN_WIKILINK = /((?<!!)\[\[(?!\s)[^[\]\n<`\\]{1,500}\]\])/;

const ENTITIES: Readonly<Record<string, string>> = {
  amp: '&',
  lt: '<',
  gt: '>',
  quot: '"',
  apos: "'",
  vert: '|',
  nbsp: ' ',
  ensp: ' ',
  emsp: ' ',
  ndash: '–',
  mdash: '—',
  rarr: '→',
  check: '✓',
};

/** The text without its decoration. What is struck out is left out, unless that is all there is. */
export function visibleText(cell: string): string {
  if (!MAY_BE_MARKED_UP.test(cell)) return cell.trim();
  return unstruckText(cell) || undecorated(cell).trim();
}

export function unstruckText(cell: string): string {
  if (!MAY_BE_MARKED_UP.test(cell)) return cell.trim();
  const canBeStruck = cell.includes('~~') || cell.includes('</');
  return undecorated(canBeStruck ? cell.replace(STRUCK, (all, struck) => (struck ? '' : all)) : cell).trim();
}

/** Whether the cell has text, all of it struck out. */
export function isStruck(cell: string): boolean {
  return (cell.includes('~~') || cell.includes('</')) && unstruckText(cell) === '' && visibleText(cell) !== '';
}

/** The targets of links to other notes, without their `#` parts. */
export function noteLinks(markdown: string): string[] {
  return [...markdown.matchAll(LINK)].flatMap(([, wikilink, bracketed, bare]) => {
    const target = (bracketed ?? bare)?.replace(/#.*/, '');
    if (wikilink) return wikilink.trim();
    return target && !/^[a-z][a-z\d+.-]*:|^\/\//i.test(target) ? target : [];
  });
}

/** Markdown for a cell that shows exactly this text, less any blank space around it, and runs nothing. */
export function escapeCell(text: string): string {
  return escaped(text.trim());
}

/** As `escapeCell`, but a `[[wikilink]]` stays a link. */
export function escapeCellKeepingLinks(text: string): string {
  const parts = text.trim().split(WRITTEN_WIKILINK);
  return parts.map((part, index) => (index % 2 === 1 ? part.replaceAll('|', '\\|') : escaped(part))).join('');
}

/** Escapes only what could be taken for markup, so that `snake_case` and `a < b` stay easy to read in the file. */
function escaped(text: string): string {
  return text
    .replace(/[\\`*~$[\]|]|(?<![a-z\d])_|_(?![a-z\d])|&(?=#?\w+;)|([=%])(?=\1)|(?<=([=%]))\2/gi, '\\$&')
    .replace(/<(?! )/g, '&lt;')
    .replace(/[｜\u00A0\u2028\u2029]/g, (character) => `&#${character.charCodeAt(0)};`)
    .replace(/\r\n?|\n/g, '<br>');
}

function undecorated(markdown: string): string {
  return markdown.replaceAll('\u00A0', ' ').replace(MARKUP, (all: string, ...rest: unknown[]) => {
    const found = rest.at(-1) as Partial<Record<string, string>>;
    const inner = found.starred ?? found.paired ?? found.barred ?? found.label ?? found.referring;
    if (inner !== undefined) return MAY_BE_MARKED_UP.test(inner) ? undecorated(inner) : inner;
    if (found.code) return found.code.replaceAll('\\|', '|').trim();
    if (found.wikilink) return found.wikilink.split(found.wikilink.includes('|') ? '|' : '/').at(-1) ?? '';
    if (found.entity) return decodeEntity(found.entity.toLowerCase()) ?? all;
    if (found.lineBreak) return '\n';
    if (/^<input/i.test(all)) return /\bchecked/i.test(all) ? '[x]' : '[ ]';
    return found.escaped ?? found.url ?? '';
  });
}

function decodeEntity(name: string): string | undefined {
  return name.startsWith('#') ? String.fromCodePoint(Number(`0${name.slice(1)}`)) : ENTITIES[name];
}
