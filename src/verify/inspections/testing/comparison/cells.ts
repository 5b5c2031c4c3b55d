// The rows of tables, cell by cell.
import { isLiteral, isSubsequence, splitAt, type Tokens } from '../../../../syntax/tokens';
import { isSame, itemsOf } from '../claims/values';
import { isOwnColumn } from './columns';
import type { Held } from './held';

interface Cell {
  readonly name: string | undefined;
  readonly values: Tokens;
}

const LABEL = /^(\w*name|desc\w*|title|label|ids?|msg|scenario|comment|doc|summary|about|why|case|test)$/i;
/** A field that, once set, turns a row's meaning round or takes the row out. */
const SWITCH = /skip|ignore|pending|disabled|err|fail|panic|throw/i;
/** What a field has where a row leaves it out. */
const ZERO = /^(false|nil|0|"")?$/;

/** Whether a row has what an old one had, and beyond that only columns that are new. */
export function keepsCells(next: Held, old: Held): boolean {
  const [cells, olds] = [cellsOf(next), cellsOf(old)];
  if (![...cells, ...olds].every(({ name }) => name)) return isInOrder(olds, cells);
  const valuesAt = (row: readonly Cell[], key: string | undefined): Tokens =>
    row.find(({ name }) => name === key)?.values ?? [];
  const isUnchanged = ({ name }: Cell): boolean => {
    const [now, was] = [valuesAt(cells, name), valuesAt(olds, name)];
    return isSame(now, was) || (ZERO.test(now.join()) && ZERO.test(was.join()));
  };
  const { before, after } = old.file;
  const [gained, lost] = [
    cells.filter(({ name = '' }) => !before.code.includes(name) || isOwnColumn(next.file.after, next.test, name)),
    olds.filter(({ name = '' }) => !after.code.includes(name) || isOwnColumn(before, old.test, name)),
  ];
  const isSwitchedOn = ({ name = '', values }: Cell): boolean => SWITCH.test(name) && !ZERO.test(values.join());
  if (lost.length === 0 && gained.some(isSwitchedOn)) return false;
  // A column may have been renamed.
  return (
    isInOrder(lost, gained) &&
    [...olds, ...cells].every((cell) => isUnchanged(cell) || gained.includes(cell) || lost.includes(cell))
  );
}

/** Without the row's label, which is free to change. */
export function cellsOf({ fullClaim, file }: Held): Cell[] {
  const [row = []] = fullClaim.operands;
  const isMapEntry = row[1] === ':';
  const outer = splitAt(isMapEntry ? row.slice(2) : row, ',');
  const parts = outer.length > 1 ? outer : (itemsOf(outer[0] ?? []) ?? outer);
  if (isMapEntry && parts.length === 1) return [{ name: undefined, values: valuesIn(row) }];
  const isLabel = ([first = '', sign = '', value = '']: Tokens, index: number): boolean => {
    if (sign === '') return index === 0 && parts.length > 2 && /^".* .*"$/.test(first);
    const name = first.replaceAll('"', '');
    const isNamedText =
      /^[:=]$/.test(sign) && LABEL.test(name) && value.startsWith('"') && (index === 0 || sign === '=');
    return isNamedText && !isInput(file.before.code, name);
  };
  return parts
    .filter((part, index) => !isLabel(part, index) && part[0] !== 'marks')
    .map((part) =>
      part[1] === ':'
        ? { name: part[0]?.replaceAll('"', ''), values: valuesIn(part.slice(2)) }
        : { name: undefined, values: valuesIn(part) },
    );
}

/** Literals with their signs, and constants such as `ErrNotFound` or `Status.OPEN`. */
export function valuesIn(tokens: Tokens): Tokens {
  return tokens.flatMap((token, index) => {
    if (/^(True|False)$/.test(token)) return token.toLowerCase();
    if (isLiteral(token)) return tokens[index - 1] === '-' ? `-${token}` : token;
    return /^[A-Z]/.test(token) && /^[,)\]}]?$/.test(tokens[index + 1] ?? '') ? token : [];
  });
}

/** Whether a field is given to anything but the runner. */
function isInput(code: string, name: string): boolean {
  return new RegExp(`(?<!\\b(Run|it|test|describe|subTest|Log))\\(\\w+\\.${name}[,)]`).test(code);
}

function isInOrder(olds: readonly Cell[], cells: readonly Cell[]): boolean {
  const [wanted, given] = [olds, cells].map((row) => row.map(({ values }) => values.join()));
  // A row whose fields are now named may leave out those that are zero.
  const isNamed = cells.every(({ name }) => name);
  return isSubsequence(wanted?.filter((value) => !isNamed || !ZERO.test(value)) ?? [], given ?? []);
}
