// The rows of the tables that tests run through.
import { CALLS } from '../../../syntax/languages';
import type { SyntaxNode } from '../../../syntax/node';
import { isComment } from '../../../syntax/spans';
import { argumentsOf, calledName, calleeOf, markersOf } from '../../../syntax/statements';
import { tokenize, type Tokens } from '../../../syntax/tokens';
import type { Version } from '../version';
import { isTestCode, testCases } from './cases';
import { textOf } from './claims/values';
import { asserts } from './helper-calls';
import { LOOPS } from './limits';
import { valueOf } from './variables';

const LISTS = new Set([
  'array',
  'list',
  'tuple',
  'dictionary',
  'literal_value',
  'array_expression',
  'element_value_array_initializer',
  'array_initializer',
]);
const TABLE_MARKER = /parametrize|parameterized|@(Csv|Value|Enum)Source/;
const ROW_MARKER = /^#\[(case|test_case)\b|^@example\(/;
const ROW_CALL = /^(Arguments\.(of|arguments)|arguments|Entry)$/;
const PROVIDER = /^@(DataProvider|(Parameterized\.)?Parameters)\b/;

export function tableRows(version: Version): SyntaxNode[] {
  const markers = version.view(testCases).flatMap(({ node }) => markersOf(node));
  const calls = version.nodes(CALLS).filter((call) => isTestCode(version, call.line));
  const providers = version
    .nodes('method_declaration')
    .filter((method) => markersOf(method).some(({ text }) => PROVIDER.test(text)));
  const sources = [
    ...markers
      .filter(({ text }) => TABLE_MARKER.test(text))
      .map(
        (marker) =>
          argumentsOf(marker.children[0] ?? marker)
            .slice(0, 2)
            .at(-1) ?? marker,
      )
      .map((source) => source.closest('annotation') ?? source),
    ...providers.map((method) => method.field('body')),
    ...calls.filter((call) => /^(each|for)$/.test(calledName(call))).map((call) => call.field('arguments')),
    ...calls
      .filter((call) => calledName(call) === 'forEach' && asserts(version, call))
      .map((call) => call.children[0]?.children[0]),
    ...version
      .nodes(LOOPS)
      .filter((loop) => asserts(version, loop))
      .map((loop) => loop.field('right') ?? loop.field('value') ?? loop.children[0]?.field('right')),
  ];
  const tables = new Set(sources.map((source) => source && tableIn(version, source)));
  return [
    ...[...tables].flatMap((table) => table?.children ?? []),
    ...calls.filter((call) => /^(of|arguments|Entry)$/.test(calledName(call)) && ROW_CALL.test(calleeOf(call))),
    ...markers.filter(({ text }) => ROW_MARKER.test(text) || /^@CsvSource[^{]*"""/.test(text)),
  ].filter((row) => !row.is('string_fragment') && !isComment(row));
}

/** Jest writes a row as one line of a template, and JUnit as one string. */
export function rowTokens(version: Version, row: SyntaxNode): Tokens {
  if (row.is('template_substitution')) {
    const cells = row.parent?.children.filter((cell) => cell.is(row.type) && cell.line === row.line) ?? [];
    return cells.flatMap((cell) => [...version.tokensOf(cell.children[0]), ',']);
  }
  const tokens = version.tokensOf(row);
  if (!(row.is('annotation') ? row : row.closest('annotation'))?.text.startsWith('@CsvSource')) return tokens;
  const cells = (textOf(tokens.filter((token) => token.startsWith('"')).slice(-1)) ?? '').split(/[,|\n]/);
  return cells.flatMap((cell) => {
    const value = cell.trim().replace(/^'(.*)'$/, '$1');
    return [...(/^(-?[\d.]+|true|false)$/.test(value) ? tokenize(value) : [`"${value}"`]), ','];
  });
}

function tableIn(version: Version, source: SyntaxNode): SyntaxNode | undefined {
  const [name = ''] = /^&?(\w+)(\.(items|iter)\(\))?$/.exec(source.text)?.slice(1) ?? [];
  const value = name ? valueOf(version, name, source) : source;
  if (source.is('template_string')) return source;
  if (source.is('arguments')) return source.children[0] && tableIn(version, source.children[0]);
  const list = value?.findAll(LISTS)[0];
  return list?.closest(CALLS) === value?.closest(CALLS) && !value?.is(CALLS) ? list : undefined;
}
