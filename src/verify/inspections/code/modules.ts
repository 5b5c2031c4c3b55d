// Moves, removals and changes that no user of a package notices.
import { posix } from 'node:path';
import { parse as parseJson } from 'jsonc-parser';
import { groupBy } from '../../../common/group-by';
import { anyOf } from '../../../common/patterns';
import type { Declaration } from '../../../syntax/declarations';
import { importsOf } from '../../../syntax/imports';
import { SEARCHED_FILES } from '../base-search';
import type { InspectedChange } from '../change';
import type { ChangedFile } from '../changed-file';
import { scriptProvides } from '../names/script-exports';
import type { Version } from '../version';
import { ClosedModules } from './closed-modules';
import type { Break } from './interfaces';
import { declaredAs } from './members';
import { reachesUsers } from './reach';
import { isPassedOn } from './re-exports';
import { isCompatible } from './signatures';

const TOOL_SETTINGS = anyOf(
  /(^|\/)([\w.-]+\.conf(ig)?(\.\w+)*|\.[\w-]+rc|[gG](ulp|runt)file)\.[cm]?[jt]s$/,
  /(^|\/)(nox|fab|tox)file\.py$/,
);
const TOOL_FOLDER = /^(.*\/)?(configs?|tools|tooling|tasks|codemods?|hack|ci)\//;
/** A change that breaks more closed modules than this reshapes the library. */
const MAX_SEARCHES = 12;

/** Leaves out the breaks that nobody will notice. */
export async function noticed(change: InspectedChange, breaks: readonly Break[]): Promise<Break[]> {
  const closed = new ClosedModules(change);
  const byFile = groupBy(breaks, ({ file }) => file);
  const kept: Break[] = [];
  let searches = 0;
  for (const file of change.files) {
    const missed: Break[] = [];
    for (const found of byFile.get(file.path) ?? []) if (await isMissed(change, file, found.name)) missed.push(found);
    if (missed.length === 0 || (await isTooling(change, file))) continue;
    const names = missed.flatMap(({ name }) => topLevelNames(change, file, name));
    const isClosed = (await closed.has(file.before.path)) && searches++ < MAX_SEARCHES;
    if (!isClosed || (await reachesUsers(change, closed, file.before, names))) kept.push(...missed);
  }
  return kept;
}

async function isMissed(change: InspectedChange, file: ChangedFile, name: string): Promise<boolean> {
  if (name === file.before.path) return !(await areStillOffered(change, file, offeredBy(file)));
  if (declaredAs(file.after, name).length > 0) return true;
  const namesakes = declaredAs(file.before, name).filter(isOffered);
  return !(await areStillOffered(change, file, namesakes));
}

/** Those that a break is about, less the ones that only moved: where a module is closed, its path is nobody's concern. */
function topLevelNames(change: InspectedChange, file: ChangedFile, name: string): string[] {
  const [topLevel = name] = name.split('.');
  const olds = name === file.before.path ? offeredBy(file) : declaredAs(file.before, topLevel).filter(isOffered);
  if (olds.length === 0) return /^[\w$]+$/.test(topLevel) && name !== file.before.path ? [topLevel] : [];
  const isMoved = (old: Declaration): boolean =>
    (file.path !== file.before.path || declaredAs(file.after, old.fullName).length === 0) &&
    change.ofKind('source').some((home) => tookOver(home, file, old));
  return olds.filter((old) => !isMoved(old)).map((old) => old.name);
}

function offeredBy({ before }: ChangedFile): Declaration[] {
  return before.declarations.filter(isOffered);
}

function isOffered({ exported, owner }: Declaration): boolean {
  return exported && !owner;
}

/** Whether each of these went to another module as it was, and the package's index offers it as before. */
async function areStillOffered(
  change: InspectedChange,
  file: ChangedFile,
  moved: readonly Declaration[],
): Promise<boolean> {
  if (moved.length === 0) return false;
  const indexes = await Promise.all(indexesAbove(change, file.before).map((path) => change.version(path)));
  for (const old of moved) {
    const home = change.ofKind('source').find((other) => tookOver(other, file, old));
    if (!home) return false;
    const offers = await Promise.all(indexes.map((index) => keepsOffering(change, index, home, old)));
    if (!offers.includes(true)) return false;
  }
  return true;
}

/** A tool's settings or a maintainer's script, which no code names and no package ships. */
async function isTooling(change: InspectedChange, { before, status }: ChangedFile): Promise<boolean> {
  if (/(^|\/)(src|lib|app)\//.test(before.path)) return false;
  if (TOOL_SETTINGS.test(before.path) && status === 'edited') return true;
  if (!TOOL_SETTINGS.test(before.path) && !(await isUnpublishedScript(change, before))) return false;
  const stem = posix.parse(before.path).name.replace(/[^\w-]/g, '.');
  const users = await change.base.files(
    stem === 'index' ? posix.basename(posix.dirname(before.path)) : stem,
    SEARCHED_FILES,
  );
  return users.every((user) => !change.paths.includes(user));
}

function indexesAbove({ paths }: InspectedChange, { path, language }: Version): string[] {
  if (language !== 'python' && language !== 'javascript') return [];
  const index = language === 'python' ? /(?<=^|\/)__init__\.py$/ : /(?<=^|\/)index\.[cm]?[jt]sx?$/;
  return paths.filter((other) => other !== path && index.test(other) && path.startsWith(other.replace(index, '')));
}

/** With all its members. */
function tookOver(home: ChangedFile, { before }: ChangedFile, old: Declaration): boolean {
  const isKept = (part: Declaration): boolean =>
    declaredAs(home.after, part.fullName).some((next) => next.exported && isCompatible(next, part, before.language));
  const isMember = ({ exported, node }: Declaration): boolean => exported && old.node.contains(node);
  return isKept(old) && before.declarations.filter(isMember).every(isKept);
}

async function keepsOffering(
  change: InspectedChange,
  index: Version,
  home: ChangedFile,
  old: Declaration,
): Promise<boolean> {
  const sources = importsOf(index.path, index.code).flatMap((module) => change.resolver.resolve(index.path, module));
  if (!sources.includes(home.path) || !isPassedOn(index.counterpart ?? index, old)) return false;
  return isPassedOn(index, old) && (index.language === 'python' || scriptProvides(change, index.path, old.name));
}

async function isUnpublishedScript(change: InspectedChange, { path, language }: Version): Promise<boolean> {
  const [, root = '', folder] = TOOL_FOLDER.exec(path) ?? [];
  if (!folder) return false;
  // Python loads settings and tasks by their names, and a folder in a package ships with it.
  if (language === 'python') {
    return root === '' && !/^(config|tasks)/.test(folder) && !change.paths.includes(`${folder}/__init__.py`);
  }
  if (language !== 'javascript') return false;
  const manifest = parseJson(await change.text(`${root}package.json`)) as Record<string, unknown> | null | undefined;
  const { files, main, bin, exports } = manifest ?? {};
  // Without a list of files, npm ships them all.
  return Array.isArray(files) && !new RegExp(`\\b${folder}\\b|"\\*`).test(JSON.stringify([files, main, bin, exports]));
}
