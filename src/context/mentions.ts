// What a task spells out exactly, as against the words that it only shares with the code.
import type { CodeIndex } from './code-index';

const MOST_MENTIONS = 100;
const FILE_NAME = /[\w@.\-/[\]]+\.\w+/g;
/** Files that people name without their extension: README, Makefile. The word before may be their folder. */
const BARE_NAME = /\b(?:\w+[ /])?(?:[A-Z]{5,}|[A-Z][a-z]+file|[Rr]eadme|[Cc]hangelog)\b/g;
const LITERAL = /`([^`\n]{4,80})`|["“「]([^"”」\n]{4,80})["”」]|\b(\w{2,60}\.\w{2,60}\(?|\w{3,60}\()/g;

/** The files whose path, or an ending of it that no other file has, stands in the text. */
export function namedFiles(index: CodeIndex, text: string): number[] {
  const endings = distinct(text.replaceAll('\\', '/').match(FILE_NAME)).map((name) => name.replace(/^[./[]*\//, ''));
  const byPath = endings.flatMap((ending) => {
    const suffix = `/${ending}`;
    const paths = index.numbers.byPath.has(ending) ? [ending] : index.paths.filter((path) => path.endsWith(suffix));
    return paths.length === 1 ? paths : [];
  });
  const byName = distinct(text.match(BARE_NAME)).flatMap((mention) => {
    const [name, before] = mention.split(/\W+/).reverse();
    const find = (start: string): string | undefined => {
      const pattern = new RegExp(`${start}${name}(?:\\.\\w+)?$`, 'i');
      return index.paths.find((path) => pattern.test(path));
    };
    return (before && find(`(?:^|/)${before}/`)) || find('^') || [];
  });
  return index.numbers.of([...byPath, ...byName]);
}

/** Quoted text, and what looks like a call or a member. */
export function literalsOf(text: string): string[] {
  return distinct(Array.from(text.matchAll(LITERAL), ([whole, ...groups]) => groups.find(Boolean) ?? whole));
}

function distinct(found: readonly string[] | null): string[] {
  return [...new Set(found)].slice(0, MOST_MENTIONS);
}
