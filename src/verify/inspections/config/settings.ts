// Checkers are set up in JSON, YAML, TOML, INI, XML, Gradle and scripts. One loose reading serves for them all.
import type { Mark } from '../rule';
import { linesOf, type Version } from '../version';

/** A value under a name. A list gives one for each item. */
export interface Setting extends Mark {
  /** In lower case, with no `-` or `_`. */
  readonly name: string;
  /** The name as it is written. */
  readonly label: string;
  readonly value: string;
  /** The table or block that it stands in, as far as the lines above tell. */
  readonly section: string;
}

const PIECE =
  /"((?:\\.|[^"\\])*)"|'([^']*)'|([:=](?=\s|["'[{])|=|[[\]{}])|((?:[^\s"'=:,;()[\]{}]|:(?![\s"'[{]|$))+)|(:)/g;
const SECTION = /^\[+([\w.:"' -]+)\]+$/;

export function settings(version: Version): Setting[] {
  const found: Setting[] = [];
  const open: string[] = [];
  let section = '';
  let label = '';
  for (const { line, text } of linesOf(withoutTags(version))) {
    const header = open.length === 0 ? SECTION.exec(text)?.[1] : undefined;
    if (header) section = header;
    const pieces = header ? [] : [...text.replace(/^- /, '').matchAll(PIECE)];
    for (const [index, piece] of pieces.entries()) {
      const sign = piece[3] ?? piece[5];
      const value = piece[1] ?? piece[2] ?? piece[4] ?? '';
      const next = pieces[index + 1];
      if (sign === '[' || sign === '{') open.push(label);
      else if (sign === ']' || sign === '}') label = open.pop() ?? '';
      else if (sign) continue;
      else if (/^[:=]$/.test(next?.[3] ?? next?.[5] ?? '')) label = value;
      else {
        const name = label.toLowerCase().replace(/^maven\.(?=test\.f)|^.*\.(?=\w+$)|[-_.]/g, '');
        const within = [section, ...open.filter((outer) => outer !== label)].join(' ').trim();
        found.push({ key: `${within} ${name}=${value}`, line, name, label, value, section: within });
      }
    }
  }
  return found;
}

/** `<skipTests>true</skipTests>` and Gradle's `exclude 'x'` become `name = value`. */
function withoutTags({ path, code }: Version): string {
  if (/\.gradle(\.kts)?$/.test(path)) return code.replace(/^(\s*\w+)[ (](?=["'\w])(?!.*=)/gm, '$1 = ');
  return /\.(xml(\.dist)?|[cf]sproj|props|runsettings)$/.test(path)
    ? code.replace(/<([\w.-]+)>([^<\n]+)<\/\1>/g, '$1 = "$2"').replace(/<[^>\n]*>/g, ' ')
    : code;
}
