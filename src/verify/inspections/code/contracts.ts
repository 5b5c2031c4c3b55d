// What a program promises to the outside without exporting it: its tables, wire names and options.
import { parse as parseJson } from 'jsonc-parser';
import { anyOf, captures } from '../../../common/patterns';
import type { Declaration } from '../../../syntax/declarations';
import { CALLS } from '../../../syntax/languages';
import type { SyntaxNode } from '../../../syntax/node';
import { calleeOf } from '../../../syntax/statements';
import { canonical } from '../../../syntax/tokens';
import type { ChangedFile } from '../changed-file';
import { fieldsAt } from '../config/fields';
import { changedLines, changedNodes } from '../differences';
import { introduced, matching, type Mark, type Placed } from '../rule';
import { isTestCode, markerText } from '../testing/cases';
import type { Line, Version } from '../version';
import { importedNames } from './imported-names';

const DEFINES_DATA = anyOf(
  /\b((CREATE|ALTER|DROP) (TABLE|VIEW|TYPE|SCHEMA|(UNIQUE )?INDEX))\b.*/,
  /\b((create|alter|drop) table (if|\w+ (\(|add|drop))|(ADD|DROP|RENAME) COLUMN)\b.*/,
  /^\w+(:.*)? = (models\.(\w+Field|ForeignKey)|(\w+\.)?(Column|mapped_column))\(.*/,
  /^(__tablename__|db_table|unique_together) = .*/,
  /^[@[](Column|JoinColumn|Entity|Table|(One|Many)To(One|Many)|ColumnInfo)\b.*/,
  /.*\b(gorm|bun):".*|^\w+ -> (Nullable<)?[A-Z]\w+>?,$/,
  /^field\.[A-Z]\w+\("\w+"\).*|^field :\w+, .*|^\w+\.Entity<.*|^val \w+ = (varchar|integer|long|text|bool|reference)\(".*/,
);
/** Calls that define a table with all its columns. */
const DEFINES_TABLE = anyOf(
  /^((pg|mysql|sqlite)(Table|Enum)|defineTable|new(mongoose\.)?Schema(<.*>)?)$/,
  /^(mongoose\.Schema|sequelize\.define|(sa\.|db\.)Table|.*\.schema\.(create|alter|drop)Table)$/,
);
/** Classes whose fields are a table's columns. */
const ENTITY =
  /@(Entity|Table|Document|Schema)\b|\btable=True|\((\w+\.)?Model\)|derive\(.*\b(Queryable|Insertable|DeriveEntityModel)/;
/** A table or a GraphQL type, written out in a string. */
const SCHEMA_IN_STRING = /\bCREATE TABLE\b|^\s*(extend )?type (Query|Mutation) \{/m;

const WIRE_NAME =
  /^(#\[serde\(.*\b(rename\w*|tag|untagged)\b.*\]|[@[](JsonProperty(Name)?|JsonNaming|SerializedName|SerialName)\(.*\)\]?)$/;
const OPTION = /(?<=\b(?:add_argument|option|requiredOption|addOption)\((?:["']-\w["'], *)?["'](?:-\w, )?)--[\w-]+/;
const PUBLIC_NAME = anyOf(
  OPTION,
  /(?<=`|" )(json|xml|yaml):"\w+|^(module|exports) [\w./-]+;?$|(?<=^export |^export \{.* as )default\b/,
);
const ARGUMENTS = new Set(['arguments', 'argument_list', 'annotation_argument_list']);
const MAX_ARGUMENT_CHARS = 1000;

export function dataDefinitions(version: Version): (Mark & Line)[] {
  const calls = /(Table|Enum|Schema|\.define)[(<]/.test(version.text)
    ? changedNodes(version, new Set([...CALLS, 'new_expression']))
    : [];
  const tables = calls.filter((call) => DEFINES_TABLE.test(calleeOf(call)) && version.language !== 'go');
  const strings = SCHEMA_IN_STRING.test(version.text)
    ? version.nodes(new Set(['string', 'template_string', 'raw_string_literal', 'string_literal']))
    : [];
  const columns = ENTITY.test(version.text) ? version.declarations.filter(isColumn).map(({ node }) => node) : [];
  const nodes = [...tables, ...columns, ...strings.filter(({ text }) => SCHEMA_IN_STRING.test(text))];
  return [
    ...matching(productCode(version), DEFINES_DATA),
    ...nodes.map((node) => ({ key: version.codeOf(node), line: node.line, text: node.text })),
  ].flatMap((mark) =>
    isTestCode(version, mark.line) ? [] : { ...mark, key: canonical(mark.key).replace(/\s+/g, '') },
  );
}

/** Fields and types that were there before, and now go by another name on the wire. */
export function renamedFields(files: readonly ChangedFile[]): Placed<Mark & Line>[] {
  return introduced(files, (version) => matching(productCode(version), WIRE_NAME)).filter(
    ({ changed, line }) => !changed.added.has(line + 1),
  );
}

/** A package's entry points and options, and the names that its fields have on the wire. */
export function publicNames(version: Version, { kind, status, path }: ChangedFile): Mark[] {
  if (status === 'deleted' && !path.endsWith('.go')) return [];
  if (kind === 'other' && path.endsWith('package.json')) return entryPoints(version);
  if (kind !== 'source' && !path.endsWith('go.mod')) return [];
  return [
    ...matching(productCode(version), PUBLIC_NAME).map((mark) => ({ ...mark, key: mark.key.replace(/:"\w+$/, '$&"') })),
    ...listedNames(version).map((key) => ({ key, line: version.lineAt(version.code.indexOf('__all__')) })),
  ];
}

/** Those in Python's `__all__`. Where the list itself is dropped, each name that the module has is public. */
function listedNames(version: Version): string[] {
  const listIn = (side: Version | undefined): string[] =>
    captures(/^__all__ = [[(][^\])]*/m.exec(side?.code ?? '')?.[0] ?? '', /["'](\w+)["']/g);
  if (version.language !== 'python') return [];
  if (version.code.includes('__all__')) return listIn(version);
  const isPublic = (name: string): boolean =>
    version.declarations.some(({ fullName, exported }) => exported && fullName === name) ||
    version.view(importedNames).some((imported) => imported.name === name);
  return listIn(version.counterpart).filter(isPublic);
}

function entryPoints(version: Version): Mark[] {
  const manifest: unknown = parseJson(version.text);
  const names = ['exports', 'bin'].flatMap((field) => Object.keys(fieldsAt(manifest, field)));
  return names.map((key) => ({ key, line: version.lineAt(version.text.indexOf(`"${key}"`)) }));
}

function isColumn({ kind, owner, node }: Declaration): boolean {
  if (kind !== 'value' || !owner || /\b(static|Transient)\b|^\w+ = (?!.*(Field|Column|Key)\()/.test(node.text))
    return false;
  return ENTITY.test(markerText(owner.node) + owner.node.textBefore(owner.node.field('body')));
}

/** The changed lines outside tests. */
export function productCode(version: Version): Line[] {
  return changedLines(version, 'code')
    .filter(({ line }) => !isTestCode(version, line))
    .map(({ line, text }) => ({ line, text: text.endsWith('(') ? text + wrappedArguments(version, line) : text }));
}

/** The arguments that a formatter put on the lines below a call, on one line again. */
function wrappedArguments(version: Version, line: number): string {
  const list = version.view(wrappedLists).get(line);
  return version.codeOf(list).slice(1, MAX_ARGUMENT_CHARS).trim().replace(/\s+/g, ' ');
}

function wrappedLists(version: Version): Map<number, SyntaxNode> {
  const lists = version.nodes(ARGUMENTS).filter(({ start }) => version.text[start + 1] === '\n');
  return new Map(lists.map((list) => [list.line, list]));
}
