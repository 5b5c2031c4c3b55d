import { stripVTControlCharacters } from 'node:util';

/** How test runners and compilers begin the report of a failure. */
const FAILURE =
  /^\s*(?:not ok\b|[✕✖✗×●❯] |--- FAIL|FAIL(?:ED|URE)?\b|E {2,}|_{3,} .+ _{3,}$|---- .+ ----$|Traceback |panic:|\[ERROR\]|error(?:\[\w+\])?:|\d+\) |[\w.]*(?:Error|Exception)\b)|\bFAILED\b|panicked at|\d\)?:? +(?:- )?error\b/;
/** The line of a report that says what went wrong, which may come long after the line that names the test. */
const CAUSE = /^\s*(?:E {2,}|[\w.]*(?:Error|Exception):|panic:)/;
const TROUBLE = /error|fail|fatal|exception|assert|denied|cannot|not found|timed out|^\s*\S+\.\w+:\d+:|错误|失败|异常/i;
const PASS = /^\s*(?:ok\b|[✓✔√] |PASS\b|--- PASS|=== RUN|# Subtest:)|\bPASSED\b|\.\.\. ok$/;
const TOTAL = /^\W*(?:pass|fail) \d+$|\b\d+ (?:pass|fail)(?:ed|ing)\b|Tests run: \d/;
const LIBRARY_FRAME =
  /^\s*(?:at )?.*(?:\(|at |^\s*)(?:node:|\S*node_modules\/)\S+:\d+\)?$|^\s*at (?:java|jdk|org\.junit)\./;

/** What pnpm, Turborepo, Lerna and Compose put before each line of a package's output. */
const LABEL = /^(?:[\w@./-]+ [\w:-]+:|[\w@./-]+(?::[a-z][\w-]*)+:|@[\w./-]+:|[\w.-]+ +\|)(?: |$)/;
/** A label is known by beginning at least this many lines. */
const LABELLED_LINES = 8;

const GAP = /^\[lines? (\d+)(?:-(\d+))? cut]$/;

const LINES_BEFORE = 2;
const LINES_AFTER = 30;
const LAST_LINES = 10;
const LONGEST_LINE = 400;
/** A line that comes this often, give or take its numbers, is logging. Only its first few are kept. */
const CHATTER = { after: 15, kept: 2 };
/** Room for the remark that stands for the lines left out before a kept one. */
const GAP_CHARS = 32;

interface Line {
  /** From 1, in the whole output. */
  readonly number: number;
  readonly text: string;
  /** The text without its label. */
  readonly body: string;
}

/**
 * A command's output in at most `maxChars`, without colours. Output that is longer keeps its failures and its last
 * lines, and is not filled up with anything else. Each gap names the lines that it stands for.
 */
export function cutToFailures(output: string, maxChars: number): string {
  const texts = stripVTControlCharacters(output).trimEnd().split('\n').map(lastDrawn);
  const whole = texts.join('\n');
  if (whole.length <= maxChars) return whole;

  const longest = Math.min(LONGEST_LINE, maxChars >> 1);
  const { all, total } = toLines(texts.map((text) => shortened(text, longest)));
  const lines = withoutNoise(all);
  const kept = new Map<number, Line>();
  let used = GAP_CHARS;
  const keep = (wanted: Iterable<Line>, limit: number): void => {
    for (const line of wanted) {
      if (kept.has(line.number)) continue;
      const touchesKept = kept.has(line.number - 1) || kept.has(line.number + 1);
      const cost = line.text.length + 1 + (touchesKept ? 0 : GAP_CHARS);
      if (used + cost > limit) return;
      used += cost;
      kept.set(line.number, line);
    }
  };

  const ending = lines.slice(-LAST_LINES).reverse();
  const totals = lines.filter(({ body }) => TOTAL.test(body)).slice(-2);
  const sign = [FAILURE, TROUBLE].find((pattern) => lines.some((line) => shows(pattern, line)));
  keep([...totals, ...ending], maxChars / 4);
  keep(causes(lines), maxChars / 2);
  keep(sign ? linesAround(sign, lines) : lines.slice(0, LAST_LINES), maxChars);
  keep(ending, maxChars);
  const saysSomething = ({ number, body }: Line): boolean =>
    body !== '' || (kept.has(number - 1) && kept.has(number + 1));
  return withGaps([...kept.values()].filter(saysSomething), total).slice(0, maxChars);
}

/** A progress bar redraws its line after each carriage return. */
function lastDrawn(line: string): string {
  const trimmed = line.trimEnd();
  return trimmed.slice(trimmed.lastIndexOf('\r') + 1);
}

function shortened(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length)}…` : text;
}

/** Output that has been cut before keeps the numbers that its lines had at first. */
function toLines(texts: readonly string[]): { all: Line[]; total: number } {
  const labels = texts.map((text) => LABEL.exec(text)?.[0].trimEnd() ?? '');
  const counts = new Map<string, number>();
  for (const label of labels) counts.set(label, (counts.get(label) ?? 0) + 1);

  const all: Line[] = [];
  let total = 0;
  for (const [index, text] of texts.entries()) {
    const [, from, to = from] = GAP.exec(text) ?? [];
    if (Number(from) === total + 1) {
      total = Number(to);
      continue;
    }
    const label = labels[index] ?? '';
    const isLabelled = label !== '' && Number(counts.get(label)) >= LABELLED_LINES;
    all.push({ number: ++total, text, body: isLabelled ? text.slice(label.length + 1) : text });
  }
  return { all, total };
}

/** The first line to give each cause. */
function causes(lines: readonly Line[]): Line[] {
  const seen = new Set<string>();
  return lines.filter(({ body }) => CAUSE.test(body) && !seen.has(body) && seen.add(body));
}

function withoutNoise(lines: readonly Line[]): Line[] {
  const shapeOf = (line: Line): string => line.text.replace(/[\da-f]*\d[\d.a-f]*/g, '0');
  const alike = new Map<string, Line[]>();
  for (const line of lines) {
    const shape = shapeOf(line);
    alike
      .set(shape, alike.get(shape) ?? [])
      .get(shape)
      ?.push(line);
  }
  const repeats = [...alike.values()].filter((group) => group.length > CHATTER.after && !isStructure(group[0]));
  const chatter = new Set(repeats.flatMap((group) => group.slice(CHATTER.kept)));
  return lines.filter((line) => !chatter.has(line) && !LIBRARY_FRAME.test(line.body));
}

/** Passes and blank lines are many, but tell where a failure's report ends. */
function isStructure(line: Line | undefined): boolean {
  return !line?.body || PASS.test(line.body);
}

function shows(sign: RegExp, line: Line): boolean {
  return sign.test(line.body) && !PASS.test(line.body);
}

/** Each failure's report, which ends at the next test that passed. */
function* linesAround(sign: RegExp, lines: readonly Line[]): Generator<Line> {
  for (const [index, line] of lines.entries()) {
    if (!shows(sign, line)) continue;
    yield line;
    const before = lines.slice(Math.max(0, index - LINES_BEFORE), index);
    yield* before.filter((other) => !isStructure(other) && other.number >= line.number - LINES_BEFORE);
    for (const next of lines.slice(index + 1, index + 1 + LINES_AFTER)) {
      if (PASS.test(next.body)) break;
      yield next;
    }
  }
}

function withGaps(lines: readonly Line[], total: number): string {
  const shown: string[] = [];
  let next = 1;
  for (const { number, text } of lines.toSorted((a, b) => a.number - b.number)) {
    if (number > next) shown.push(gap(next, number - 1));
    shown.push(text);
    next = number + 1;
  }
  if (next <= total) shown.push(gap(next, total));
  return shown.join('\n');
}

function gap(from: number, to: number): string {
  return from === to ? `[line ${from} cut]` : `[lines ${from}-${to} cut]`;
}
