// What a note is and says of itself, whether Reins or a person wrote it.
import { posix } from 'node:path';
import { unescape } from 'node:querystring';
import { parseDocument } from 'yaml';
import { splitFrontMatter } from '../settings/front-matter';
import { FOLDERS } from './folders';
import { readSection } from './sections';

export type NoteKind = 'adr' | 'pitfall' | 'module' | 'note';

export interface NoteFacts {
  readonly kind: NoteKind;
  readonly title: string;
  /** `retired` is superseded, deprecated or rejected. Unset, the note holds. */
  readonly status?: 'proposed' | 'retired';
  readonly task?: string;
  /** The commit at which the note was true of its files. */
  readonly commit?: string;
  readonly module?: string;
  /** Files and folders, from the repository's root. */
  readonly files: readonly string[];
  /** The targets of its links to other notes, as written. */
  readonly links: readonly string[];
  /** Set by `scope: project`, for a decision that binds beyond its files. */
  readonly projectWide?: true;
  /** The numbers of the ADRs that it replaces. */
  readonly supersedes?: readonly number[];
}

const ADR_FOLDER =
  /(?:^|\/)(?:\d+[-_. ]*)?(?:adrs?|decisions?|(?:architecture[-_ ])?decision[-_ ](?:records|log)|architecture[-_ ]decisions|(?:架[构構]|技[术術])?[决決]策(?:[记記紀][录錄])?)\//i;
const PITFALL_NAME = /pitfall|gotcha|lessons?[-_ ]learn|known[-_ ]issues|troubleshooting|[踩避]坑|坑[点點]|教[训訓]/i;
const REPOSITORY_PAGE = /(?:^|\/)(?:readme|changelog|contributing|license)(?:[._-][\w-]{2,7})?\.md$/i;
const INDEX_NAME = /^(?:\d+[-_ ]|_)?(?:readme|index|索引|目[录錄])$/i;
const TEMPLATE_NAME = /^(?:adr|[-_ 0nx])*(?:template|模[板版])$/i;

const STATUS_IN_TEXT = /^#+ *(?:status|[状狀][态態])\s*\n([^#]*)|^[-*>| ]*(?:status|[状狀][态態])\**\s*[:：|](.*)/im;
const RETIRED =
  /^[^\p{L}]*(?:supers?c?eded|deprecated|rejected|obsolete|replaced|withdrawn|(?:已|已?被[^\n]{0,200}?)?(?:[废廢][弃棄止]|作[废廢]|[弃棄]用|拒[绝絕]|否[决決])|已?被[^\n]{0,200}?[取替]代|已[取替]代\s*$)|\bsuperseded by\b|[，；（,;(] ?[后後现現已]+被[^\n]{0,200}?[取替]代/imu;
const PROPOSED = /^[^\p{L}]*(?:proposed|draft|提[议議案]|草[案稿]|待定)/iu;

export function readNoteFacts(path: string, text: string): NoteFacts {
  const { body } = splitFrontMatter(text);
  const fields = frontMatterOf(text);
  const kind = kindOf(path);
  const [task] = textsOf(fields.task);
  const [commit] = textsOf(fields.commit).filter((id) => /^[\da-f]{7,64}$/.test(id));
  const [module = kind === 'module' ? posix.basename(path, '.md') : undefined] = textsOf(fields.module ?? fields.模块);
  const supersedes = textsOf(fields.supersedes).flatMap((name) => /\d+/.exec(name)?.map(Number) ?? []);
  return {
    kind,
    title: titleOf(path, fields, body),
    status: statusOf(fields, kind === 'adr' ? body : ''),
    task,
    commit,
    module,
    files: textsOf(fields.files ?? fields.文件).map((file) => file.replace(/^\.?\/|\/\**$/g, '')),
    links: linksOf(text),
    ...(textsOf(fields.scope).some((scope) => /^(?:project|global|全局|项目)/i.test(scope)) && { projectWide: true }),
    ...(supersedes.length > 0 && { supersedes }),
  };
}

export function kindOf(path: string): NoteKind {
  if (isFolderNote(path)) return 'note';
  if (path.startsWith(`${FOLDERS.modules}/`)) return 'module';
  if (path.startsWith(`${FOLDERS.pitfalls}/`)) return 'pitfall';
  if (isInAdrFolder(path)) return 'adr';
  return PITFALL_NAME.test(path) ? 'pitfall' : 'note';
}

export function isInAdrFolder(path: string): boolean {
  return ADR_FOLDER.test(path);
}

/** Where the vault is the whole repository, a README or the like is a file that tasks edit, and not a note. */
export function isRepositoryPage(vaultFolder: string, path: string): boolean {
  return vaultFolder === '' && REPOSITORY_PAGE.test(path) && !isInAdrFolder(path);
}

/** One note that holds many pitfalls. */
export function isPitfallLog(path: string): boolean {
  return PITFALL_NAME.test(path) && !PITFALL_NAME.test(posix.dirname(path)) && kindOf(path) === 'pitfall';
}

/** A folder's index or template. */
export function isFolderNote(path: string): boolean {
  return isIndexNote(path) || TEMPLATE_NAME.test(posix.basename(path, '.md'));
}

/** In Obsidian, an index is often named after its folder. */
export function isIndexNote(path: string): boolean {
  const name = posix.basename(path, '.md');
  return INDEX_NAME.test(name) || (isInAdrFolder(path) && path.split('/').at(-2) === name);
}

/** The notes that a text links to, by wikilink or Markdown link, without `.md` or a heading. */
export function linksOf(text: string): string[] {
  const links = text.matchAll(/\[\[([^[\]|#\\\n]+)|\]\(<?(?![a-z]+:)([^()<>#\n]+)\.md[#>)]/g);
  return [
    ...new Set(Array.from(links, ([, wiki, target = '']) => wiki?.trim().replace(/\.md$/, '') ?? unescape(target))),
  ];
}

/** A person's front matter may be anything; what cannot be read counts as absent. */
function frontMatterOf(text: string): Record<string, unknown> {
  const document = parseDocument(splitFrontMatter(text).yaml, { schema: 'failsafe', logLevel: 'silent' });
  try {
    const fields = Object.entries({ ...(document.toJS() as object) });
    return Object.fromEntries(fields.map(([name, value]) => [name.toLowerCase(), value]));
  } catch {
    return {};
  }
}

function textsOf(value: unknown): string[] {
  return [value].flat(3).filter((item): item is string => typeof item === 'string' && item !== '');
}

/** In Obsidian the file's name is often the only title, and the first heading is that of a section. */
function titleOf(path: string, fields: Record<string, unknown>, body: string): string {
  const [, level, heading = ''] = /^(#+) +(.+)/m.exec(body) ?? [];
  const name = textsOf(fields.title)[0] ?? posix.basename(path, '.md');
  return level === '#' || (level && !/\p{L}/u.test(name)) ? heading.trim() : name;
}

function statusOf(fields: Record<string, unknown>, body: string): NoteFacts['status'] {
  const [, section, line] = STATUS_IN_TEXT.exec(body) ?? [];
  const said = textsOf([fields.status ?? fields.状态, (section ?? line)?.replace(/~~.*?~~/g, '')]);
  const replaced = textsOf(fields['superseded-by'] ?? fields.superseded_by).length > 0;
  if (replaced || readSection(body, 'superseded') || said.some((status) => RETIRED.test(status))) return 'retired';
  return said.length > 0 && said.every((status) => PROPOSED.test(status)) ? 'proposed' : undefined;
}
