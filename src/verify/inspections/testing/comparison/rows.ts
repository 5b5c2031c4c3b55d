// Expectations whose values move between assertions, the rows of tables and the arguments of helpers.
import { isLiteral, isSubsequence, splitAt, type Tokens } from '../../../../syntax/tokens';
import { isSame, itemsOf } from '../claims/values';
import type { Held } from './held';
import { isAsFirm } from './succession';

interface Carrier {
  readonly held: Held;
  readonly values: Tokens;
}

const LABEL = /^"?(\w*name|desc\w*|title|label|ids?|msg|scenario|comment|doc|summary|about|why|case|test)"?$/i;
const ZERO = /^(false|nil|0|"")$/;
/** A field that, once set, turns a row's meaning round or takes the row out. */
const SWITCH = /skip|ignore|pending|disabled|err|fail|panic|throw/i;
const BOOLEAN = /^(true|false)$/;

/** Tells whether the values of an old expectation went into a fresh row or call, came out of one, or stayed in one. */
export function dataCarriers(fresh: readonly Held[], all: readonly Held[]): (old: Held) => boolean {
  const carriers = fresh.filter(isStatedAsData).map((held) => ({ held, values: valuesOf(held) }));
  const assertions = carriers.filter(({ held }) => held.kind === 'assertion');
  const relations = new Set(all.flatMap(({ kind, claim }) => (kind === 'assertion' ? claim.relation : [])));
  return (old) => {
    if (!isStatedAsData(old)) return false;
    const wanted = valuesOf(old);
    if (old.kind !== 'assertion') return wanted.length > 0 && carriers.some((next) => takesOver(next, old, wanted));
    const { relation, negated } = old.claim;
    const answers = relation === 'truthy' ? [...wanted, String(!negated)] : wanted;
    const isChecked = relations.has('equal') || relations.has(relation);
    return isChecked && carriers.some((next) => takesIn(next, old, answers, assertions));
  };
}

function isStatedAsData({ kind }: Held): boolean {
  return kind !== 'marker' && kind !== 'test';
}

/** Of an old row or call. Helpers and assertions order their arguments as they like; a row must keep its order. */
function takesOver({ held: next, values }: Carrier, old: Held, wanted: Tokens): boolean {
  if (next.kind !== old.kind) return carries(values, wanted);
  const [[callee] = [], [oldCallee] = []] = [next.claim.operands[0], old.claim.operands[0]];
  if (old.kind === 'helper') return callee === oldCallee && isAsFirm(next, old) && isSubsequence(wanted, values);
  const hasEachField = (): boolean =>
    cellsOf(old).every((cell) => cell[1] === ':' && cellsOf(next).some((other) => isSame(other, cell)));
  return (isSubsequence(wanted, values) || (carries(values, wanted) && hasEachField())) && !gainsSwitch(next, old);
}

/** Of an old assertion. What all rows have in common stays in the assertions that run them. */
function takesIn({ held: next, values }: Carrier, old: Held, wanted: Tokens, assertions: readonly Carrier[]): boolean {
  if (next.kind === 'assertion' || !wanted.some((value) => values.includes(value))) return false;
  if (next.kind === 'helper') return isAsFirm(next, old) && carries(values, wanted);
  const common = assertions.flatMap((check) => (check.held.test === next.test ? check.values : []));
  return carries([...values, ...common], wanted);
}

function carries(values: Tokens, wanted: Tokens): boolean {
  const hasBoolean = values.some((value) => BOOLEAN.test(value));
  return wanted.every((value) => values.includes(value) || (BOOLEAN.test(value) && !hasBoolean));
}

/** Literals, and constants such as `ErrNotFound` or `Status.OPEN`. */
function valuesOf(held: Held): Tokens {
  const tokens = (held.kind === 'row' ? cellsOf(held) : held.fullClaim.operands).flatMap((part) => [...part, ',']);
  // In Go, `got.Name` looks like a constant too.
  const mayBeField = held.kind === 'assertion' && tokens.some(isLiteral);
  const isConstant = (token: string, index: number): boolean =>
    /^[A-Z]/.test(token) && /^[,)\]}]$/.test(tokens[index + 1] ?? '') && !(mayBeField && tokens[index - 1] === '.');
  const values = tokens.filter((token, index) => isLiteral(token) || isConstant(token, index));
  return values.map((value) => (/^(True|False)$/.test(value) ? value.toLowerCase() : value));
}

/** Without the row's name, which is free to change, and without named fields that say what leaving them out says. */
function cellsOf({ fullClaim }: Held): Tokens[] {
  const [row = []] = fullClaim.operands;
  const isMapEntry = row[1] === ':';
  const parts = splitAt(isMapEntry ? row.slice(2) : row, ',');
  const cells = parts.length > 1 ? parts : (itemsOf(parts[0] ?? []) ?? parts);
  if (isMapEntry && cells.length === 1) return [row];
  const isLabel = ([first = '', sign = '', value = '']: Tokens, index: number): boolean => {
    if (sign === '') return index === 0 && cells.length > 2 && /^".* .*"$/.test(first);
    return /^[:=]$/.test(sign) && LABEL.test(first) && value.startsWith('"') && (index === 0 || sign === '=');
  };
  return cells.filter((cell, index) => !isLabel(cell, index) && !(cell[1] === ':' && ZERO.test(cell.slice(2).join())));
}

/** A field that the old file had, so that the row was without it on purpose. */
function gainsSwitch(next: Held, old: Held): boolean {
  const had = new Set(cellsOf(old).map(([name]) => name));
  const gained = cellsOf(next).flatMap(([name = '', sign]) => (sign === ':' && !had.has(name) ? name : []));
  return gained.some((name) => SWITCH.test(name) && (/skip/i.test(name) || old.file.before.code.includes(name)));
}
