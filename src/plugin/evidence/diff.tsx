import { parsePatch, type StructuredPatch } from 'diff';
import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { Fold, Icon, Link, Output, PagedList, Prose, type Tone } from '../ui/parts';
import { say } from '../ui/words';

/** A remark on one line of the changed file. */
export interface Flag {
  readonly file: string;
  readonly line: number;
  readonly tone: Tone;
  readonly text: string;
}

interface DiffLine {
  readonly kind: 'added' | 'removed' | 'same' | 'gap';
  /** In the new file; unset for a removed line. */
  readonly number?: number;
  readonly text: string;
}

interface DiffFile {
  readonly path: string;
  /** What happened to the file itself. */
  readonly remark?: string;
  readonly lines: readonly DiffLine[];
  readonly flags: readonly Flag[];
}

/** A diff of up to this many lines starts unfolded, and a longer file is shown this much at a time. */
const SHOWN_LINES = 300;
const KINDS: Record<string, DiffLine['kind']> = { '+': 'added', '-': 'removed', ' ': 'same' };

/** A unified diff, file by file, with the flagged files first. */
export function Diff({ diff, flags }: { diff: string; flags: readonly Flag[] }): VNode {
  const parsed = useMemo(() => filesOf(diff), [diff]);
  if (!parsed) return <Output text={diff} />;
  const files = parsed
    .map((file) => ({ ...file, flags: flags.filter((flag) => flag.file === file.path) }))
    .sort((a, b) => gravityOf(b) - gravityOf(a));
  const isShort = files.reduce((sum, file) => sum + file.lines.length, 0) <= SHOWN_LINES;
  return (
    <PagedList class="reins-diff" items={files}>
      {(file) => (
        <li key={file.path}>
          <Fold open={isShort || file.flags.length > 0} summary={<FileHeading file={file} />}>
            <FileLines file={file} />
          </Fold>
        </li>
      )}
    </PagedList>
  );
}

function gravityOf({ flags }: DiffFile): number {
  return flags.some(({ tone }) => tone !== 'info') ? 2 : Math.min(flags.length, 1);
}

function FileHeading({ file }: { file: DiffFile }): VNode {
  const count = (kind: DiffLine['kind']): number => file.lines.filter((line) => line.kind === kind).length;
  return (
    <>
      <span class="reins-path reins-grow">{inStoredOrder(file.path)}</span>
      {file.remark && <span class="reins-muted">{file.remark}</span>}
      {file.flags[0] && <Icon name="flag" tone={file.flags[0].tone} />}
      <span data-tone="good">+{count('added')}</span>
      <span data-tone="bad">−{count('removed')}</span>
    </>
  );
}

function FileLines({ file: { lines, flags } }: { file: DiffFile }): VNode {
  const [shown, setShown] = useState(SHOWN_LINES);
  if (lines.length === 0) return <p class="reins-more">{say('No lines of text changed.', '没有文本行的改动。')}</p>;
  const flagsOn = (line: DiffLine): Flag[] => flags.filter((flag) => flag.line === line.number);
  // A flagged line is shown wherever in the file it is.
  const visible = lines.filter((line, index) => index < shown || flagsOn(line).length > 0);
  const left = lines.length - visible.length;
  return (
    <>
      {visible.map((line, index) => (
        <Line key={index} line={line} flags={flagsOn(line)} />
      ))}
      {left > 0 && (
        <p class="reins-more">
          <Link onClick={() => setShown(shown + SHOWN_LINES)}>
            {say(`Show more (${left} lines left)`, `显示更多（还有 ${left} 行）`)}
          </Link>
        </p>
      )}
    </>
  );
}

function Line({ line, flags }: { line: DiffLine; flags: readonly Flag[] }): VNode {
  return (
    <>
      <div class="reins-line" data-kind={line.kind} data-tone={flags[0]?.tone}>
        <span>{line.number}</span>
        <code>{inStoredOrder(line.text)}</code>
      </div>
      {flags.map((flag) => (
        <div key={flag.text} class="reins-flag" data-tone={flag.tone}>
          <Icon name="flag" tone={flag.tone} />
          <Prose text={flag.text} />
        </div>
      ))}
    </>
  );
}

/** A direction mark could make code read otherwise than it runs, so it is spelt out. */
function inStoredOrder(text: string): string {
  return text.replace(/\p{Bidi_Control}/gu, (mark) => `\\u{${mark.charCodeAt(0).toString(16)}}`);
}

/** Undefined for a diff that no longer parses, as when a secret of several lines has been masked in it. */
function filesOf(diff: string): Omit<DiffFile, 'flags'>[] | undefined {
  try {
    return parsePatch(diff).map((patch) => ({ path: pathOf(patch), remark: remarkOn(patch), lines: linesOf(patch) }));
  } catch {
    return undefined;
  }
}

function remarkOn({ isCreate, isDelete, isRename, oldFileName = '', newMode }: StructuredPatch): string | undefined {
  if (isCreate) return say('new', '新增');
  if (isDelete) return say('deleted', '已删除');
  if (isRename) return say(`was ${oldFileName.slice(2)}`, `原为 ${oldFileName.slice(2)}`);
  return newMode && say(`mode ${newMode}`, `权限 ${newMode}`);
}

function pathOf({ oldFileName = '', newFileName = '' }: StructuredPatch): string {
  return (newFileName === '/dev/null' ? oldFileName : newFileName).replace(/^[ab]\//, '');
}

function linesOf({ hunks }: StructuredPatch): DiffLine[] {
  const lines: DiffLine[] = [];
  for (const hunk of hunks) {
    if (lines.length > 0) lines.push({ kind: 'gap', text: '⋯' });
    let number = hunk.newStart;
    for (const line of hunk.lines) {
      const kind = KINDS[line.charAt(0)];
      if (kind) lines.push({ kind, number: kind === 'removed' ? undefined : number++, text: line.slice(1) });
    }
  }
  return lines;
}
