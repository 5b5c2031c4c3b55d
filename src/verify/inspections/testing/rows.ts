// Expectations whose values move between assertions, the rows of tables and the arguments of helpers.
import { isLiteral, isSubsequence, type Tokens } from '../../../syntax/tokens';
import type { Held } from './held';
import { isAsFirm } from './succession';
import { itemsOf } from './values';

const LABEL = /^"?(name|desc\w*|title|label|id|ids|msg|scenario|comment)"?$/i;
const ZERO = /^(false|nil|0|"")$/;
/** A field that, once set, turns a row's meaning round or takes the row out. */
const SWITCH = /skip|ignore|pending|disabled|err|fail|panic|throw/i;
const BOOLEAN = /^(true|false)$/;

/** Whether the values of an expectation went into a row or a helper's arguments, came out of one, or stayed in one. */
export function isCarriedAsData(old: Held, fresh: readonly Held[], all: readonly Held[]): boolean {
  if (old.kind === 'marker' || old.kind === 'test') return false;
  if (old.kind === 'assertion') return isNowData(old, fresh, all);
  const wanted = valuesOf(old);
  return fresh.some((next) => {
    if (next.kind === 'test' || next.kind === 'marker') return false;
    // Helpers and assertions order their arguments as they like; a row that stays a row must keep its order.
    if (next.kind !== old.kind) return wanted.length > 0 && carries(valuesOf(next), wanted);
    const isSameCall =
      old.kind === 'row' || (isAsFirm(next, old) && next.claim.operands[0]?.[0] === old.claim.operands[0]?.[0]);
    const keepsValues =
      isSubsequence(wanted, valuesOf(next)) || (isKeyed(old) && cellsOf(old).every((cell) => hasCell(next, cell)));
    return isSameCall && wanted.length > 0 && keepsValues && !gainsSwitch(next, old);
  });
}

function isNowData(old: Held, fresh: readonly Held[], all: readonly Held[]): boolean {
  const { relation, negated } = old.claim;
  const wanted = [...valuesOf(old), ...(relation === 'truthy' ? [String(!negated)] : [])];
  const checks = all.filter(
    ({ kind, claim }) => kind === 'assertion' && (claim.relation === 'equal' || claim.relation === relation),
  );
  // What all cases have in common stays in the assertion that runs them.
  const common = (carrier: Held): string[] =>
    checks
      .filter((check) => fresh.includes(check) && check.test === carrier.test && carrier.kind === 'row')
      .flatMap(valuesOf);
  return (
    checks.length > 0 &&
    fresh.some((next) => {
      const isCarrier = next.kind === 'row' || (next.kind === 'helper' && isAsFirm(next, old));
      const values = isCarrier ? valuesOf(next) : [];
      return wanted.some((value) => values.includes(value)) && carries([...values, ...common(next)], wanted);
    })
  );
}

function carries(values: readonly string[], wanted: readonly string[]): boolean {
  const hasBoolean = values.some((value) => BOOLEAN.test(value));
  return wanted.every((value) => values.includes(value) || (BOOLEAN.test(value) && !hasBoolean));
}

/** Literals, and constants such as `ErrNotFound` or `Status.OPEN`. */
function valuesOf(held: Held): string[] {
  const tokens =
    held.kind === 'row'
      ? cellsOf(held).flatMap((cell) => [...cell, ','])
      : held.fullClaim.operands.flatMap((operand) => [...operand, ',']);
  const isConstant = (token: string, index: number): boolean =>
    /^[A-Z]/.test(token) &&
    /^[,)\]}]$/.test(tokens[index + 1] ?? '') &&
    (held.kind !== 'assertion' || tokens[index - 1] !== '.' || !tokens.some(isLiteral));
  return tokens
    .filter((token, index) => isLiteral(token) || isConstant(token, index))
    .map((value) => value.replace(/^(True|False)$/, (word) => word.toLowerCase()));
}

/** Without the row's name, which is free to change, and without named fields that say what leaving them out says. */
function cellsOf({
  fullClaim: {
    operands: [row = []],
  },
}: Held): Tokens[] {
  const cells = itemsOf(row[1] === ':' ? row.slice(2) : row) ?? [row];
  const isNamed = (cell: Tokens): boolean => /^[:=]$/.test(cell[1] ?? '');
  const isLabel = (cell: Tokens, index: number): boolean =>
    isNamed(cell)
      ? LABEL.test(cell[0] ?? '') && cell[2]?.startsWith('"') === true
      : index === 0 && cells.length > 2 && /^".* .*"$/.test(cell.join());
  const kept = cells.filter(
    (cell, index) => !isLabel(cell, index) && !(cell[1] === ':' && ZERO.test(cell.slice(2).join())),
  );
  return row[1] === ':' && cells.length === 1 ? [row] : kept;
}

function isKeyed(row: Held): boolean {
  return row.kind === 'row' && cellsOf(row).every((cell) => cell[1] === ':');
}

function hasCell(row: Held, cell: Tokens): boolean {
  return cellsOf(row).some((other) => other.join() === cell.join());
}

/** A field that the old file had, so that the row was without it on purpose. */
function gainsSwitch(next: Held, old: Held): boolean {
  if (old.kind !== 'row') return false;
  const had = new Set(cellsOf(old).map(([name]) => name));
  return cellsOf(next).some(
    ([name = '', colon]) =>
      colon === ':' &&
      SWITCH.test(name) &&
      !had.has(name) &&
      (/skip/i.test(name) || old.file.before.code.includes(name)),
  );
}
