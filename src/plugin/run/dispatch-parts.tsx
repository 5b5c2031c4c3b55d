// The sections of the dispatch dialog.
import type { VNode } from 'preact';
import { dollars } from '../../i18n/format';
import type { Task } from '../../ledger/task';
import type { DispatchPreview } from '../port/engine';
import { Checkbox, TextField } from '../ui/fields';
import { Badge, Empty, PagedList, Section, TaskName } from '../ui/parts';
import { say } from '../ui/words';

export function Terms({ preview: { branch, budget } }: { preview: DispatchPreview }): VNode {
  const [task, day, spent] = [budget.task, budget.day, budget.spentUsd].map(dollars);
  return (
    <p class="reins-muted">
      {say('Verified work lands on ', '通过验证的改动将合入 ')}
      <Badge tone="accent">{branch}</Badge>
      {say(
        `. The cap is ${task} a task and ${day} in 24 hours, of which ${spent} is spent.`,
        `。每个任务上限 ${task}，24 小时上限 ${day}，已用 ${spent}。`,
      )}
    </p>
  );
}

export function Ready({ preview: { interrupted, ready: fresh, titles } }: { preview: DispatchPreview }): VNode {
  const ready: { id: string; title?: string }[] = [
    ...interrupted.map((id) => ({ id, title: titles[id] })),
    ...fresh.filter(({ id }) => !interrupted.includes(id)),
  ];
  return (
    <Section title={say('Ready', '就绪')} count={ready.length}>
      <PagedList items={ready} first={8}>
        {(task) => (
          <li key={task.id} class="reins-row">
            <span class="reins-grow">
              <TaskName id={task.id} title={task.title} />
            </span>
            {interrupted.includes(task.id) && <Badge tone="info">{say('Resumes', '继续')}</Badge>}
          </li>
        )}
      </PagedList>
    </Section>
  );
}

export function Watching(props: { checked: boolean; onChange: (checked: boolean) => void }): VNode {
  return (
    <Checkbox {...props}>
      {say('Keep watching the ledger', '持续关注台账')}
      <small>
        {say(
          'Until you stop it, a row starts as soon as it is ready, within the caps.',
          '在你停止之前，任务一就绪就会开始，不超过上限。',
        )}
      </small>
    </Checkbox>
  );
}

type WaitsProps = Pick<DispatchPreview, 'waiting' | 'titles'>;

export function Waits({ waiting, titles }: WaitsProps): VNode {
  return (
    <PagedList class="reins-checks" items={waiting} first={8}>
      {({ id, reason }) => (
        <li key={id}>
          <div>
            <TaskName id={id} title={titles[id]} />
            <small>{say(reason)}</small>
          </div>
        </li>
      )}
    </PagedList>
  );
}

interface QuestionsProps {
  readonly tasks: readonly Task[];
  readonly details: Record<string, string>;
  readonly onChange: (details: Record<string, string>) => void;
}

export function Questions({ tasks, details, onChange }: QuestionsProps): VNode {
  return (
    <Section title={say('These rows say little', '这些行写得太简略')}>
      <p class="reins-muted">
        {say(
          'A sentence now can save a question in the morning. It goes in the description column, which is added if need be.',
          '现在补一句，免得明早才被提问。内容会写入描述列（没有则新增该列）。',
        )}
      </p>
      <PagedList class="reins-stack" items={tasks} first={3}>
        {({ id, title }) => (
          <li key={id}>
            <TextField
              label={<TaskName id={id} title={title} />}
              placeholder={say('What is wanted? (optional)', '具体要做什么？（可选）')}
              value={details[id] ?? ''}
              onChange={(text) => onChange({ ...details, [id]: text })}
            />
          </li>
        )}
      </PagedList>
    </Section>
  );
}

export function NothingReady({ waiting, titles }: WaitsProps): VNode {
  return (
    <>
      <Empty icon="list-checks" title={say('Nothing is ready', '没有就绪的任务')}>
        {say(
          'A row is ready when it is to do, belongs to an agent and all it depends on is done.',
          '状态为待办、负责人是 Agent、依赖都已完成的行才会派发。',
        )}
      </Empty>
      {waiting.length > 0 && <Waits waiting={waiting} titles={titles} />}
    </>
  );
}
