// Checkers are set up in JSON, YAML, TOML, INI, XML, Gradle and scripts. One loose reading serves for them all.
import { wordsOf } from '../../../syntax/tokens';
import type { Mark } from '../rule';
import { linesOf, type Version } from '../version';

/** A value under a name. A list gives one for each item. */
export interface Setting extends Mark {
  /** The name as it is written. */
  readonly label: string;
  /** The name in lower-case words. */
  readonly name: string;
  readonly value: string;
  /** The names of the tables or blocks around it, in lower-case words, from the outermost in. */
  readonly section: string;
}

/** A string, a sign or a word. A colon inside a word, as in `plugin:vue/base`, belongs to the word. */
const PIECE = /"((?:\\.|[^"\\])*)"|'([^']*)'|((?:[^\s"'=:,;()[\]{}]|(?<!["']):(?![\s"'[{]|$))+)|([:=[\]{}])/g;
const HEADER = /^\[+([\w.:*,"' -]+)\]+$/;
const TAG = /<(?<closes>\/?)(?<tag>[\w.:-]+)(?<attributes>[^<>]*?)(?<isEmpty>\/?)>(?<text>[^<]*)/g;

export function settings(version: Version): Setting[] {
  if (/\.(xml(\.dist)?|[cf]sproj|props|runsettings)$/.test(version.path)) return inXml(version);
  const isScript = /\.(gradle(\.kts)?|rb|simplecov)$/.test(version.path);
  return inLines(
    isScript ? asAssignments(version.code) : version.code.replace(/globalIgnores\(([^)]*)\)/g, '{ ignores: $1 }'),
    /\.(ya?ml|neon)(\.dist)?$/.test(version.path),
  );
}

function inLines(code: string, isYaml: boolean): Setting[] {
  const found: Setting[] = [];
  const indented = isYaml ? keysByLine(code) : [];
  const open: string[] = [];
  let header = '';
  let label = '';
  for (const { line, text } of linesOf(code)) {
    const newHeader = open.length === 0 && !isYaml ? HEADER.exec(text)?.[1] : undefined;
    header = newHeader ?? header;
    const outer = [header, ...(indented[line - 1] ?? [])];
    if (isYaml && open.length === 0) label = outer.at(-1) ?? '';
    const pieces = newHeader ? [] : [...text.replace(/^- /, '').matchAll(PIECE)];
    for (const [index, [, double, single, word, sign]] of pieces.entries()) {
      const value = double ?? single ?? word ?? '';
      if (sign === '[' || sign === '{') open.push(label);
      else if (sign === ']' || sign === '}') label = open.pop() ?? '';
      else if (sign) continue;
      else if (/^[:=]$/.test(pieces[index + 1]?.[4] ?? '')) label = value;
      else found.push(setting([...outer, ...open], label, value, line));
    }
  }
  return found;
}

/** For each line of YAML, the keys that it is indented under. */
function keysByLine(code: string): string[][] {
  let open: { key: string; depth: number }[] = [];
  return code.split('\n').map((line) => {
    const depth = line.search(/[^\s-]/);
    if (depth >= 0) open = open.filter((outer) => outer.depth < depth);
    const keys = open.map(({ key }) => key);
    const key = /^[\s-]*(\S+):\s*([|>]-?)?\s*$/.exec(line)?.[1];
    if (key) open.push({ key, depth });
    return keys;
  });
}

/** Gradle's and Ruby's `exclude 'x'`, `enabled.set(false)` and `test {` become `name = value`. */
function asAssignments(code: string): string {
  return code
    .replace(/^([ \t]*)(\w[^={}\n]*?) *\{/gm, (_, indent: string, head: string) => `${indent}"${wordsOf(head)}" = {`)
    .replace(/(^[ \t]*|\{ *)([\w.]+?)(?:\.set)?[ (](?=["'\w])(?!.*=)/gm, '$1$2 = ');
}

function inXml(version: Version): Setting[] {
  const open: string[] = [];
  return [...version.code.matchAll(TAG)].flatMap(({ groups = {}, index }) => {
    const { closes, tag = '', attributes = '', isEmpty, text = '' } = groups;
    if (closes) open.pop();
    if (closes) return [];
    const pairs = [...attributes.matchAll(/([\w-]+)="([^"]*)"/g)].map(([, name = '', value = '']) => ({ name, value }));
    const named = pairs.find(({ name }) => name === 'name')?.value;
    const line = version.lineAt(index);
    const values = isEmpty ? [] : text.split(/[,;\s]+/).filter(Boolean);
    const found = [
      // `<property name="max" value="80"/>` sets `max`.
      ...pairs.map(({ name, value }) => setting([...open, tag], name === 'value' ? (named ?? tag) : name, value, line)),
      ...values.map((value) => setting(open, tag, value, line)),
    ];
    // Maven's plugins all stand in a `<plugin>`, and are told apart by this.
    if (tag === 'artifactId' && open.at(-1) === 'plugin') open[open.length - 1] = text;
    if (!isEmpty) open.push(/^(project|build)$/i.test(tag) ? '' : tag);
    return found;
  });
}

function setting(outer: readonly string[], label: string, value: string, line: number): Setting {
  const [name, section] = [wordsOf(label), wordsOf(outer.filter((key) => key !== label).join(' '))];
  return { key: `${section}: ${name} = ${value}`, line, label, name, value, section };
}
