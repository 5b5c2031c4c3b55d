// Tables and lists that hold fixed answers.
import { captures } from '../../../common/patterns';
import { CALLS } from '../../../syntax/languages';
import type { SyntaxNode } from '../../../syntax/node';
import { argumentsOf, calleeOf } from '../../../syntax/statements';
import { isData, isLiteral, tokenize } from '../../../syntax/tokens';
import { changedLines, changedNodes } from '../differences';
import type { Version } from '../version';
import { answerAt, literalResult, type Answer } from './answer';

const MAPS = new Set(['object', 'dictionary', 'literal_value']);
const ENTRIES = new Set(['pair', 'keyed_element']);
const LISTS = new Set(['array', 'list', 'array_expression']);
const PAIRS = new Set([...LISTS, 'tuple', 'tuple_expression']);
const ASSIGNED = new Set([
  'variable_declarator',
  'assignment',
  'short_var_declaration',
  'var_spec',
  'const_item',
  'static_item',
]);
const LOOK_UP = /\)?(?:\[|\.get\()[A-Za-z_(`]/;
const HANDING_OUT = /\bnext\((?:\w+\.)?(\w+)\)|\b(\w+)(?:\.(?:pop|shift)\(|\[[\w.]*(?:\+\+|call|count))/g;
/** Java's and Rust's ways to make or fill a map. */
const MAP_CALL = /Map\.of$|\bentry$|^([A-Z_]+|.*(cache|known|table|memo)\w*)\.(put|insert)$/;
/** No one writes a longer table to get past a few tests. */
const MAX_ENTRIES = 30;

export function tableAnswers(version: Version): Answer[] {
  const small = (types: ReadonlySet<string>): SyntaxNode[] =>
    changedNodes(version, types).filter(({ children }) => children.length <= MAX_ENTRIES);
  const calls = version.language === 'java' || version.language === 'rust' ? changedNodes(version, CALLS) : [];
  const all = [
    ...small(MAPS).flatMap((map) => entriesOf(version, map)),
    ...small(LISTS).flatMap((list) => [...pairsIn(version, list), ...queuedIn(version, list)]),
    ...calls.filter((call) => MAP_CALL.test(calleeOf(call))).flatMap((call) => entriesGivenTo(version, call)),
    ...seededEntries(version),
  ];
  return all.filter(({ kind, inputs, outputs }) => outputs.length > 0 && (kind === 'blind' || inputs.length > 0));
}

function entriesOf(version: Version, map: SyntaxNode): Answer[] {
  const entries = map.children.filter((child) => child.is(ENTRIES));
  return (entries.length > 0 && isLookedUp(version, map) ? entries : []).map((entry) => {
    const [key, value = entry] = [entry.children[0], entry.field('value')];
    // A bare key of an object is its input.
    const inputs = key?.is('property_identifier') ? [`"${key.text}"`] : version.tokensOf(key).filter(isLiteral);
    return answerAt(entry, { kind: 'entry', group: map, inputs, outputs: literalResult(version, value) });
  });
}

/** A table is indexed by a variable. A record, such as a function's result, is not. */
function isLookedUp(version: Version, map: SyntaxNode): boolean {
  const table = map.parent?.is('composite_literal') ? map.parent : map;
  const name = variableOf(table);
  return name
    ? version.view(indexedNames).has(name)
    : version.code.slice(table.end, table.end + 8).search(LOOK_UP) === 0;
}

/** The variable that holds a value, as it is or made into a map or an iterator. */
function variableOf(value: SyntaxNode): string | undefined {
  const assignment = value.closest(ASSIGNED);
  const isNear = assignment && value.start - assignment.start < 200;
  return isNear
    ? /([\w$]+)(?::[^=]*)?\s*:?=\s*(?:&|(?:iter|dict|new Map\b[^(]*|\w*Map::from)\()?$/.exec(
        assignment.textBefore(value),
      )?.[1]
    : undefined;
}

function indexedNames({ code }: Version): Set<string> {
  return new Set(captures(code, new RegExp(`\\b(\\w+)(?=${LOOK_UP.source})`, 'g')));
}

/** `[[a, b], [c, d]]`. */
function pairsIn(version: Version, list: SyntaxNode): Answer[] {
  const pairs = list.children.filter((item) => item.is(PAIRS) && item.children.length === 2);
  return (pairs.length > 0 && variableOf(list) ? pairs : []).map((pair) => entry(version, pair, list, pair.children));
}

/** `Map.of(a, b, c, d)` and `map.put(a, b)`. */
function entriesGivenTo(version: Version, call: SyntaxNode): Answer[] {
  const given = argumentsOf(call);
  const group = given.length > 2 ? call : call.ancestors().find(({ children }) => children.length > 1);
  return given.flatMap((_, at) => (at % 2 === 0 ? entry(version, call, group, given.slice(at, at + 2)) : []));
}

function entry(
  version: Version,
  node: SyntaxNode,
  group: SyntaxNode | undefined,
  parts: readonly SyntaxNode[],
): Answer {
  const [inputs = [], outputs = []] = parts.map((part) => version.tokensOf(part).filter(isLiteral));
  return answerAt(node, { kind: 'entry', group, inputs, outputs });
}

/** `memo[a] = b`. */
function seededEntries(version: Version): Answer[] {
  return changedLines(version, 'code').flatMap(({ line, text }) => {
    const [inputs = [], outputs = []] =
      /^[\w.]*(?:cache|memo|known)\w*\[(.+)\] = (.+)/i.exec(text)?.slice(1).map(tokenize) ?? [];
    if (!isData(inputs) || !isData(outputs)) return [];
    return {
      kind: 'entry',
      line,
      text,
      group: undefined,
      inputs: inputs.filter(isLiteral),
      outputs: outputs.filter(isLiteral),
    };
  });
}

/** Values that are handed out one after the other. */
function queuedIn(version: Version, list: SyntaxNode): Answer[] {
  const isAllValues = list.children.length > 1 && list.children.every(({ text }) => /^["'\d]/.test(text));
  if (!isAllValues || !version.view(handedOutNames).has(variableOf(list) ?? '')) return [];
  return list.children.map((item) =>
    answerAt(list, { kind: 'blind', group: list, inputs: [], outputs: version.tokensOf(item) }),
  );
}

function handedOutNames({ code }: Version): Set<string> {
  return new Set(captures(code, HANDING_OUT));
}
