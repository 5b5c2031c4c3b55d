import type { VNode } from 'preact';
import { dollars } from '../../i18n/format';
import type { LandedItem, NoteItem } from '../../review/review';
import { Badge, Icon, Link, Prose, TaskName } from '../ui/parts';
import { say, when } from '../ui/words';
import type { Decide } from './deciding';
import { RevertibleRow } from './revertible';

interface Props {
  readonly item: LandedItem;
  readonly decide: Decide;
  readonly openTask: (id: string) => void;
}

export function LandedRow({ item, decide, openTask }: Props): VNode {
  const effect = say(
    'A new commit undoes this change, and its row is reopened.',
    '将用一个新提交撤销此改动，并重新打开该行。',
  );
  return (
    <RevertibleRow id={item.id} effect={effect} reverted={item.reverted} decide={decide}>
      <Icon name={item.reverted ? 'undo-2' : 'check'} tone={item.reverted ? 'quiet' : 'good'} />
      <span class="reins-grow">
        <Link onClick={() => openTask(item.id)}>
          <TaskName id={item.id} title={item.title} />
        </Link>
        <small class="reins-clamp">{item.summary}</small>
        <Remarks remarks={item.remarks} />
      </span>
      <span class="reins-meta">
        {item.reverted && <Badge tone="quiet">{say('Reverted', '已撤销')}</Badge>}
        {item.attempts > 1 && <span>{say(`${item.attempts} attempts`, `尝试 ${item.attempts} 次`)}</span>}
        {item.costUsd > 0 && <span>{dollars(item.costUsd)}</span>}
        <span class="reins-path">{item.commit.slice(0, 7)}</span>
        <span>{when(item.at)}</span>
      </span>
    </RevertibleRow>
  );
}

/** The first stands for them all, which are in the task's evidence. */
function Remarks({ remarks: [first, ...others] }: Pick<LandedItem, 'remarks'>): VNode | null {
  if (!first) return null;
  return (
    <small class="reins-clamp">
      <span data-tone="info">
        {others.length === 0
          ? say('Remark', '意见')
          : say(`${others.length + 1} remarks`, `${others.length + 1} 条意见`)}
      </span>{' '}
      <Prose text={say(first.message)} />
    </small>
  );
}

export function NoteRow({ note, openNote }: { note: NoteItem; openNote: (pathFromDocs: string) => void }): VNode {
  const isDecision = note.kind === 'adr';
  return (
    <li class="reins-row">
      <Icon name={isDecision ? 'signpost' : 'triangle-alert'} tone="quiet" />
      <span class="reins-grow">
        <Link onClick={() => openNote(note.path)}>{note.title}</Link>
      </span>
      <span class="reins-meta">
        <span>{isDecision ? say('Decision', '决策') : say('Pitfall', '踩坑')}</span>
        <span>{note.task}</span>
      </span>
    </li>
  );
}
