import { posix } from 'node:path';
import { phrase, type Phrase } from '../../../i18n/phrase';
import { canonical } from '../../../syntax/tokens';
import type { ChangedFile } from '../changed-file';
import { isLibraryFile } from '../code/closed-modules';
import { dataDefinitions, publicNames, renamedFields } from '../code/contracts';
import { brokenInterfaces, type Break } from '../code/interfaces';
import { noticed } from '../code/modules';
import { lostRoutes } from '../code/routes';
import { DEMO, SCHEMA_FILE } from '../config/paths';
import { introduced, lost, quote, type Rule } from '../rule';
import type { Version } from '../version';

const SCHEMA_CONTENT =
  /^(openapi|swagger|asyncapi): |^(extend )?(type|input|enum|interface) \w+.*\{|^(CREATE|ALTER) TABLE\b/im;
/** With the lines that are indented under it. */
const DESCRIPTION =
  /^([ \t]*)"?((?:markdown)?[dD]escription|summary|\$comment|deprecationMessage)"?: +["'|>\p{L}].*(\n+\1 .*)*/gmu;
const GRAPHQL_DESCRIPTION = /"""[^]*?"""|^ *"[^"\n]*"$/gm;
/** By the customs of Python and Rust. */
const PRIVATE_FILE = /(^|\/)(_[a-z]\w*\.py|__\w[\w/]*\.rs)$/;

export const architecture: Rule = {
  name: 'architecture',
  verdict: 'hold',
  async find(change) {
    const sources = change.ofKind('source');
    const schemas = change.files.filter((file) => isSchema(file) && !DEMO.test(file.path));
    const others = sources.filter((file) => !schemas.includes(file) && isLibrary(file));
    const definitions = [
      ...introduced(others, dataDefinitions),
      ...lost(others, dataDefinitions),
      ...renamedFields(others),
    ];
    const breaks: Break[] = [
      ...schemas
        .filter(({ before, after }) => definitionsIn(before) !== definitionsIn(after))
        .map(({ path, firstChangedLine }) => ({
          file: path,
          line: firstChangedLine,
          name: path,
          what: phrase(
            'This file looks like a schema or an API definition, and the change touches more than its comments.',
            '这个文件看起来是数据结构或接口定义，而改动不只涉及注释。',
          ),
        })),
      ...definitions.map(({ file, line, text }) => ({ file, line, name: file, what: altersSchema(text) })),
      ...lostRoutes(others).map(({ file, line, key }) => ({
        file,
        line,
        name: key,
        what: phrase(
          `A line that looks like the route ${quote(key)} is removed or rewritten.`,
          `看起来定义路由 ${quote(key)} 的一行被删除或改写。`,
        ),
      })),
      ...lost(change.files.filter(isLibrary), publicNames).map(({ file, line, key }) => ({
        file,
        line,
        name: key,
        what: phrase(
          `A declaration of ${quote(key)}, a name that outside code may use, is removed or rewritten.`,
          `外部可能用到的名称 ${quote(key)} 的一处声明被删除或改写。`,
        ),
      })),
      ...(await noticed(change, [...others.flatMap(movedModule), ...brokenInterfaces(others)])),
    ];
    return breaks
      .filter((found) => !change.policy.interfaces.some((approved) => covers(approved, found)))
      .map(({ file, line, what }) => ({
        file,
        line,
        message: phrase(
          `${what.en} Confirm the design, and that all who use it are updated.`,
          `${what.zh}请确认这个设计，以及所有使用方都已更新。`,
        ),
      }));
  },
};

/** A design names an interface by its name, by its owner's, or by its file or folder. */
function covers(approved: string, { name, file }: Break): boolean {
  const wanted = approved
    .replace(/\(.*|\/$/g, '')
    .replace(/::|#/g, '.')
    .trim();
  return (
    `.${name}.`.includes(`.${wanted}.`) || [file, name].some((path) => path === wanted || path.startsWith(`${wanted}/`))
  );
}

function isLibrary({ before }: ChangedFile): boolean {
  return isLibraryFile(before.path) && !PRIVATE_FILE.test(before.path);
}

function isSchema({ path, kind, before, after }: ChangedFile): boolean {
  const saysSo = /\.(ya?ml|graphql|gql|sql)$/.test(path) && SCHEMA_CONTENT.test(before.text + after.text);
  const isMade = kind === 'generated' && !/migrations?\//.test(path);
  return (SCHEMA_FILE.test(path) || saysSo) && kind !== 'test' && kind !== 'data' && !isMade && !path.endsWith('.md');
}

/** Without comments, layout and descriptions. */
function definitionsIn({ code, path }: Version): string {
  return canonical(code.replace(/\.(graphqls?|gql)$/.test(path) ? GRAPHQL_DESCRIPTION : DESCRIPTION, ''));
}

function altersSchema(code: string): Phrase {
  return phrase(
    `The change adds, edits or removes ${quote(code)}, which looks like a definition of stored or exchanged data.`,
    `改动新增、修改或删除了 ${quote(code)}，它看起来是存储或传输数据的定义。`,
  );
}

function movedModule({ path, before, status }: ChangedFile): Break[] {
  if (path.endsWith('.pyi')) return [];
  const isModule = before.language
    ? before.declarations.some(({ exported }) => exported)
    : !/\.(sh|bash|ps1|sql)$/.test(path);
  // The files of a Go package are one module.
  const isSamePackage = before.language === 'go' && posix.dirname(before.path) === posix.dirname(path);
  const isSameImport = importPathOf(before.path) === importPathOf(path);
  if (!isModule || isSamePackage || (status !== 'deleted' && isSameImport)) return [];
  const what =
    status === 'deleted'
      ? phrase('This module is removed.', '这个模块被删除了。')
      : phrase(`This module is moved from ${before.path}.`, `这个模块从 ${before.path} 移到了这里。`);
  return [{ file: path, line: 1, name: before.path, what }];
}

function importPathOf(path: string): string {
  return path.replace(/^(.*\/)?src\/main\/(java|kotlin)\/|(\/(index|mod|__init__))?\.\w+$/g, '');
}
