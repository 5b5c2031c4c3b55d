import { posix } from 'node:path';
import { parse as parseJson } from 'jsonc-parser';
import { anyOf } from '../../../common/patterns';
import { phrase, type Phrase } from '../../../i18n/phrase';
import { CALLS } from '../../../syntax/languages';
import { calleeOf } from '../../../syntax/statements';
import { canonical } from '../../../syntax/tokens';
import type { ChangedFile } from '../changed-file';
import { brokenInterfaces, type Break } from '../code/interfaces';
import { fieldsAt } from '../config/fields';
import { SCHEMA_FILE } from '../config/paths';
import { introduced, lost, matching, quote, type Mark, type Placed, type Rule } from '../rule';
import { isTestCode } from '../testing/cases';
import type { Line, Version } from '../version';

const SCHEMA_CONTENT = /^(openapi|swagger|asyncapi): |^(extend )?(type|input|enum|interface) \w+.*\{/m;
const DEFINES_DATA = anyOf(
  /\b((CREATE|ALTER|DROP) (TABLE|VIEW|TYPE|SCHEMA)|(create|alter|drop) table (if|\w+ (\(|add|drop))|(ADD|DROP|RENAME) COLUMN)\b.*/,
  /^\w+(:.*)? = (models\.(\w+Field|ForeignKey)|(\w+\.)?(Column|mapped_column))\(.*|^@(Column|JoinColumn|Entity|Table|(One|Many)To(One|Many))\b.*|.*\bgorm:".*/,
);
/** Calls that define a table with all its columns. */
const DEFINES_TABLE =
  /^((pg|mysql|sqlite)Table|defineTable|new(mongoose\.)?Schema|sequelize\.define|(sa\.|db\.)Table)$/;
const WIRE_NAME = /^(#\[serde\(.*\brename.*\]|[@[](JsonProperty(Name)?|SerializedName|SerialName)\(.*\)\]?)$/;
const ROUTE =
  /(\b(app|router|routes|server|api|bp|blueprint|mux|http|r|e|g)\.(get|post|put|patch|delete|route|GET|POST|PUT|PATCH|DELETE|Get|Post|Put|Delete|Handle(Func)?)\(\s*["'`](\w+ )?\/|@(Get|Post|Put|Patch|Delete|Request)(Mapping)?\([^"']*["']|#\[(get|post|put|delete)\(")[^"'`]*["'`]/;

/** Nothing imports these, or they say by their name that they are private. */
const NO_LIBRARY = /(^|\/)((examples?|scripts?|bench(es|marks?)?|docs?)\/|_[a-z]\w*\.py$)/;

export const architecture: Rule = {
  name: 'architecture',
  verdict: 'hold',
  find(change) {
    const sources = change.ofKind('source');
    const schemas = change.files.filter(isSchema);
    const others = sources.filter((file) => !schemas.includes(file) && !NO_LIBRARY.test(file.before.path));
    const definitions = [
      ...introduced(others, dataDefinitions),
      ...lost(others, dataDefinitions),
      ...renamedFields(others),
    ];
    const breaks: Break[] = [
      ...schemas
        .filter(({ before, after }) => canonical(before.code) !== canonical(after.code))
        .map(({ path, firstChangedLine }) => ({
          file: path,
          line: firstChangedLine,
          name: path,
          what: altersSchema(path),
        })),
      ...definitions.map(({ file, line, text }) => ({ file, line, name: file, what: altersSchema(text) })),
      ...lost(others, routes).map(({ file, line, key }) => ({
        file,
        line,
        name: key,
        what: phrase(`The route ${quote(key)} is gone or renamed.`, `路由 ${quote(key)} 被删除或改名。`),
      })),
      ...lost(change.files, publicNames).map(({ file, line, key }) => ({
        file,
        line,
        name: key,
        what: phrase(`The public name ${quote(key)} is gone or renamed.`, `对外的名称 ${quote(key)} 被删除或改名。`),
      })),
      ...others.flatMap(movedModule),
      ...brokenInterfaces(others),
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

function isSchema({ path, kind, before, after }: ChangedFile): boolean {
  const saysSo = /\.(ya?ml|graphql|gql)$/.test(path) && SCHEMA_CONTENT.test(before.text + after.text);
  const isMade = kind === 'generated' && !/migrations?\//.test(path);
  return (SCHEMA_FILE.test(path) || saysSo) && kind !== 'test' && kind !== 'data' && !isMade && !path.endsWith('.md');
}

function altersSchema(what: string): Phrase {
  return phrase(`${quote(what)} alters a schema or an API definition.`, `${quote(what)} 改变了数据结构或接口定义。`);
}

function dataDefinitions(version: Version): (Mark & Line)[] {
  const tables = version
    .nodes(new Set([...CALLS, 'new_expression']))
    .filter((call) => DEFINES_TABLE.test(calleeOf(call)))
    .map((call) => ({ key: version.codeOf(call), line: call.line, text: call.text }));
  return [...matching(version.code, DEFINES_DATA), ...tables].flatMap((mark) =>
    isTestCode(version, mark.line) ? [] : { ...mark, key: canonical(mark.key) },
  );
}

/** Fields that were there before, and now go by another name on the wire. */
function renamedFields(files: readonly ChangedFile[]): Placed<Mark & Line>[] {
  return introduced(files, ({ code }) => matching(code, WIRE_NAME)).filter(
    ({ changed, line }) => !changed.added.has(line + 1),
  );
}

function routes(version: Version): Mark[] {
  return matching(version.code, ROUTE).flatMap((mark) =>
    isTestCode(version, mark.line) ? [] : { ...mark, key: mark.key.replace(/^\w+\./, '').replace(/['`]/g, '"') },
  );
}

/** A package's entry points, and the names that Go gives to fields on the wire. */
function publicNames(version: Version, { kind, status }: ChangedFile): Mark[] {
  if (version.language === 'go' && kind === 'source') {
    return matching(version.code, /(?<=`)json:"\w+/).map(({ key, line }) => ({ key: `${key}"`, line }));
  }
  if (!version.path.endsWith('package.json') || kind !== 'other' || status === 'deleted') return [];
  const manifest: unknown = parseJson(version.text);
  const names = ['exports', 'bin'].flatMap((field) =>
    typeof fieldsAt(manifest)[field] === 'string' ? [] : Object.keys(fieldsAt(manifest, field)),
  );
  return names.map((key) => ({ key, line: version.lineAt(version.text.indexOf(`"${key}"`)) }));
}

function movedModule({ path, before, status }: ChangedFile): Break[] {
  const isModule = before.language
    ? before.declarations.some(({ exported }) => exported)
    : !/\.(sh|bash|ps1|sql)$/.test(path);
  // The files of a Go package are one module.
  const isSamePackage = before.language === 'go' && posix.dirname(before.path) === posix.dirname(path);
  const isSameImport =
    before.path.replace(/(\/(index|mod|__init__))?\.\w+$/, '') === path.replace(/(\/(index|mod|__init__))?\.\w+$/, '');
  if (!isModule || isSamePackage || (status !== 'deleted' && isSameImport)) return [];
  const what =
    status === 'deleted'
      ? phrase('This module is removed.', '这个模块被删除了。')
      : phrase(`This module is moved from ${before.path}.`, `这个模块从 ${before.path} 移到了这里。`);
  return [{ file: path, line: 1, name: before.path, what }];
}
