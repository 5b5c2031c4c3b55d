import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { dollars } from '../../i18n/format';
import type { Task } from '../../ledger/task';
import type { DispatchPreview } from '../port/engine';
import { TrustList } from '../setup/trust';
import { Buttons, Checkbox, TextField } from '../ui/fields';
import { useWork } from '../ui/hooks';
import { Badge, Callout, Empty, Fold, PagedList, Section, TaskName } from '../ui/parts';
import { say } from '../ui/words';

export interface DispatchAnswers {
  /** What a person added to rows that said too little, by id. */
  readonly details: Readonly<Record<string, string>>;
  readonly dontAskAgain: boolean;
}

interface Props {
  readonly preview: DispatchPreview;
  readonly confirm: (answers: DispatchAnswers) => Promise<void>;
  readonly close: () => void;
}

/** All that a dispatch asks of a person, on one screen with one button. */
export function DispatchDialog({ preview, confirm, close }: Props): VNode {
  const { vague, interrupted, trust, warnings } = preview;
  const isNew = ({ id }: { id: string }): boolean => !interrupted.includes(id);
  const ready: { id: string; title?: string }[] = [
    ...interrupted.map((id) => ({ id })),
    ...preview.ready.filter(isNew),
  ];
  const waiting = preview.waiting.filter(isNew);
  const [details, setDetails] = useState<Record<string, string>>({});
  const [dontAskAgain, setDontAskAgain] = useState(false);
  const work = useWork();
  const submit = (): void => work.start(() => confirm({ details, dontAskAgain }).then(close));

  if (!hasWork(preview)) return <NothingReady waiting={waiting} close={close} />;
  return (
    <>
      <Terms preview={preview} />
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
      {waiting.length > 0 && (
        <Fold open={waiting.length <= 5} summary={say(`Waiting · ${waiting.length}`, `等待中 · ${waiting.length}`)}>
          <Waits waiting={waiting} />
        </Fold>
      )}
      {vague.length > 0 && <Questions tasks={vague} details={details} onChange={setDetails} />}
      {!trust.trusted && <TrustList items={trust.items} />}
      {warnings.map(({ name, message, cure }) => (
        <Callout key={name} tone="warning">
          {say(message)} {cure && say(cure)}
        </Callout>
      ))}
      <Buttons
        label={trust.trusted ? say('Dispatch', '派发') : say('Trust and dispatch', '信任并派发')}
        work={work}
        focused={trust.trusted}
        onSubmit={submit}
        onCancel={close}
      >
        <Checkbox checked={dontAskAgain} onChange={setDontAskAgain}>
          {say("Don't ask again", '不再询问')}
        </Checkbox>
      </Buttons>
    </>
  );
}

export function hasWork({ ready, interrupted }: DispatchPreview): boolean {
  return ready.length + interrupted.length > 0;
}

function Terms({ preview: { branch, budget } }: { preview: DispatchPreview }): VNode {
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

function Waits({ waiting }: Pick<DispatchPreview, 'waiting'>): VNode {
  return (
    <PagedList class="reins-checks" items={waiting} first={8}>
      {({ id, reason }) => (
        <li key={id}>
          <div>
            <span class="reins-id">{id}</span> {say(reason)}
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

function Questions({ tasks, details, onChange }: QuestionsProps): VNode {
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

function NothingReady({ waiting, close }: Pick<DispatchPreview, 'waiting'> & Pick<Props, 'close'>): VNode {
  return (
    <>
      <Empty icon="list-checks" title={say('Nothing is ready', '没有就绪的任务')}>
        {say(
          'A row is ready when it is to do, belongs to an agent and all it depends on is done.',
          '状态为待办、负责人是 Agent、依赖都已完成的行才会派发。',
        )}
      </Empty>
      {waiting.length > 0 && <Waits waiting={waiting} />}
      <Buttons label={say('Close', '关闭')} focused onSubmit={close} />
    </>
  );
}
