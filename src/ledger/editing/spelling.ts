import type { Ledger } from '../ledger';
import { escapeCell, unstruckText } from '../markdown/cell-text';
import { hasStatusColumn, type TaskTable } from '../reading/columns';
import { cellOf, statusCellOf } from '../reading/rows';
import { LEADING_MARK, withEmoji } from '../reading/status';
import { STATUSES } from '../task';
import { fold, hasChinese, isTraditional, wordKey } from '../vocabulary/fold';
import { NEW_STATUS_WORDS, PARTICULAR, STATUS_MARKS, YES, NO, type KnownStatus } from '../vocabulary/statuses';
import { keyOf, keysOf, statusOfKey } from '../vocabulary/vocabulary';
import { splitStatus } from './status-cell';

export const KNOWN_STATUSES = STATUSES.filter((status) => status !== 'unknown');

const WRAPPER = /^(?:\*\*|__|==|`|\*|_)/;
/** A share of the work, or several statuses in one cell, which would not be true of another row. */
const COMPOUND = /(?<!^0|^100)%|[(（,，→>\n]/;
const OPPOSITES = [
  ['Yes', 'No'],
  ['yes', 'no'],
  ['Y', 'N'],
  ['YES', 'NO'],
  ['true', 'false'],
  ['True', 'False'],
  ['TRUE', 'FALSE'],
  ['是', '否'],
  ['100%', '0%'],
];

/** What this ledger calls each status, as plain text. */
export function statusWords(ledger: Ledger, table = ledger.tables[0]): Record<KnownStatus, string> {
  const spell = statusSpeller(ledger, table);
  const words = KNOWN_STATUSES.map((status) => [status, unstruckText(spell(status))]);
  return Object.fromEntries(words) as Record<KnownStatus, string>;
}

/** Gives the Markdown for a status: as the ledger already writes it, else in the style of the statuses that it has. */
export function statusSpeller(ledger: Ledger, table = ledger.tables[0]): (status: KnownStatus) => string {
  const used = usedSpellings(ledger, table);
  const hasTicks = table?.columns.status === undefined;
  return (status) => {
    const own = used.find((spelling) => spelling.status === status && !isParticular(spelling.markdown, ledger));
    if (own) return own.markdown;
    const words = used.map(({ markdown }) => markdown).filter((markdown) => markdown !== '');
    const [yes, no] = OPPOSITES.find((pair) => pair.some((word) => words.includes(word))) ?? [];
    if (yes && status === 'done') return yes;
    if (no && status === 'todo') return no;
    return inStyleOf(words.length === 0 && hasTicks ? ['✅'] : words, status, ledger);
  };
}

/** Picks from words in English, Simplified and Traditional Chinese the one that suits these samples. */
export function inLanguageOf(
  samples: string,
  ledger: Ledger,
  [english, simplified, traditional]: readonly [string, string, string],
): string {
  if (!hasChinese(samples)) return english;
  return isTraditional(samples + headersOf(ledger)) ? traditional : simplified;
}

export function headersOf({ tables }: Ledger): string {
  return tables[0]?.header.cells.join('') ?? '';
}

/** The ledger's own word for an agent or a person, as Markdown. It never names a back end that was not asked for. */
export function ownerSpelling(ledger: Ledger, kind: 'agent' | 'person'): string {
  const { owners } = ledger.reader.vocabulary;
  const position = ledger.tasks.findLastIndex(
    ({ owner, forAgent }) => owners.get(keyOf(owner)) === kind && forAgent === (kind === 'agent'),
  );
  const row = ledger.rows[position];
  if (row) return cellOf(row, 'owner').trim();
  return kind === 'agent' ? 'Agent' : inLanguageOf(headersOf(ledger), ledger, ['me', '我', '我']);
}

/** The statuses that the rows use, without their remarks: this table's first, and the commonest first. */
function usedSpellings(ledger: Ledger, table?: TaskTable): { status: KnownStatus; markdown: string }[] {
  const cells = new Map<string, { status: KnownStatus; weight: number }>();
  const hasColumn = table !== undefined && hasStatusColumn(table);
  for (const { rows, tasks } of hasColumn ? [ledger, ledger.archive] : []) {
    rows.forEach((row, position) => {
      const status = tasks[position]?.status ?? 'unknown';
      if (status === 'unknown' || (row.table.columns.done === undefined) !== (table?.columns.done === undefined))
        return;
      const cell = statusCellOf(row);
      const entry = cells.get(cell) ?? { status, weight: 0 };
      entry.weight += row.table === table ? rows.length : 1;
      cells.set(cell, entry);
    });
  }
  const commonest = [...cells].sort(([, a], [, b]) => b.weight - a.weight).slice(0, 200);
  return commonest.flatMap(([cell, { status }]) => {
    const markdown = withoutRemark(cell, status, ledger, table?.columns.done !== undefined);
    return markdown === undefined ? [] : { status, markdown };
  });
}

/** Whether a spelling tells of its own row, as "Merged" and 调试中 do, and so would not be true of another. */
function isParticular(markdown: string, { reader: { vocabulary } }: Ledger): boolean {
  const key = wordKey(unstruckText(markdown));
  const byShape = vocabulary.statuses.has(key) ? undefined : statusOfKey(key, vocabulary);
  const namesAnActivity = byShape !== undefined && byShape !== 'todo' && byShape !== 'done';
  return namesAnActivity || PARTICULAR.test(fold(markdown));
}

function withoutRemark(cell: string, status: KnownStatus, { reader }: Ledger, hasTicks: boolean): string | undefined {
  const markdown = splitStatus(cell.trim(), reader)?.stated;
  if (markdown === undefined) return undefined;
  const text = unstruckText(markdown);
  if (hasTicks && text === '' && status === 'todo') return '';
  if (hasTicks && keysOf(status === 'done' ? YES : NO).has(wordKey(text))) return markdown;
  return !COMPOUND.test(text) && reader.statusOfCell(markdown) === status ? markdown : undefined;
}

function inStyleOf(samples: readonly string[], status: KnownStatus, ledger: Ledger): string {
  const [model = ''] = samples;
  const modelText = withEmoji(unstruckText(model));
  const modelMark = LEADING_MARK.exec(modelText)?.[0] ?? '';
  const words = samples
    .map((sample) => withEmoji(unstruckText(sample)).replace(LEADING_MARK, ''))
    .filter((word) => /\p{L}/u.test(word));
  const mark = modelMark && markFor(status, modelMark.startsWith('['), ledger);
  const gap = /\s*$/.exec(modelMark)?.[0] ?? '';
  const text = modelMark && modelText === modelMark ? mark : mark + gap + wordFor(status, words, ledger);
  const wrapper = WRAPPER.exec(model)?.[0] ?? '';
  if (/^\[\[.+\]\]$/.test(model)) return `[[${text}]]`;
  if (/^#\w/.test(model)) return model.replace(/[^#/]*$/, text.replace(' ', '-'));
  return `${model.startsWith('- [') ? '- ' : ''}${wrapper}${text}${wrapper}`;
}

/** A mark that this note reads as the status. */
export function markFor(status: KnownStatus, isCheckbox: boolean, { reader }: Ledger): string {
  const ofLegend = [...reader.legend()].flatMap(([mark, meaning]) => (meaning === status ? mark : []));
  const fitting = [...ofLegend, ...STATUS_MARKS[status]].filter((mark) => reader.statusOfCell(mark) === status);
  return fitting.find((mark) => mark.startsWith('[') === isCheckbox) ?? fitting[0] ?? NEW_STATUS_WORDS[status][0];
}

function wordFor(status: KnownStatus, samples: readonly string[], ledger: Ledger): string {
  const own = ledger.reader.vocabulary.own.statuses?.[status]?.[0];
  if (own) return escapeCell(own);
  const word = inLanguageOf(samples[0] ?? headersOf(ledger), ledger, NEW_STATUS_WORDS[status]);
  const all = samples.filter((sample) => /[a-z]/i.test(sample) && !hasChinese(sample)).join('\n');
  if (hasChinese(word) || all === '') return word;

  const isUpper = all === all.toUpperCase() && all !== 'WIP';
  const joint = /[a-z]([ _-])[a-z]/i.exec(all)?.[1] ?? (isUpper ? '_' : ' ');
  const joined = word.replace(' ', joint);
  if (isUpper) return joined.toUpperCase();
  if (all === all.toLowerCase()) return joined.toLowerCase();
  return /[a-z][ _-][A-Z]/.test(all) ? joined.replace(/[ _-][a-z]/, (start) => start.toUpperCase()) : joined;
}
