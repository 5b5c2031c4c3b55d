import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Engine, Goal, Plan } from '../port/engine';
import { Buttons, TextField } from '../ui/fields';
import { useLifetime, useWork } from '../ui/hooks';
import { Callout } from '../ui/parts';
import { say } from '../ui/words';

interface Props {
  readonly engine: Pick<Engine, 'plan'>;
  readonly dispatch: (ids: readonly string[]) => void;
  readonly close: () => void;
}

/** From one sentence to a row, asking back while the goal is unclear. */
export function PlanDialog({ engine, dispatch, close }: Props): VNode {
  const [text, setText] = useState('');
  const [last, setLast] = useState<{ goal: Goal; plan: Plan }>();
  const signal = useLifetime();
  const work = useWork();
  const { question, task, message } = last?.plan ?? {};

  if (message && !question) {
    const go = (): void => {
      close();
      if (task) dispatch([task.id]);
    };
    return (
      <>
        <Callout tone="good">{say(message)}</Callout>
        <Buttons
          label={say('Dispatch…', '派发…')}
          disabled={!task}
          focused
          onSubmit={go}
          cancelLabel={say('Close', '关闭')}
          onCancel={close}
        />
      </>
    );
  }

  const submit = (): void => {
    if (text.trim() === '') return;
    const goal =
      last && question
        ? { ...last.goal, answers: [...(last.goal.answers ?? []), { question, answer: text }] }
        : { goal: text };
    work.start(async () => {
      setLast({ goal, plan: await engine.plan(goal, signal) });
      setText('');
    });
  };
  return (
    <>
      {last && <p class="reins-prose reins-muted">{last.goal.goal}</p>}
      <TextField
        key={question}
        kind="lines"
        label={question ?? say('What do you want?', '你想要什么？')}
        placeholder={
          question
            ? undefined
            : say('A feature, a change of plan or a bug, in a sentence', '一句话描述新功能、需求变更或缺陷')
        }
        value={text}
        onChange={setText}
        onSubmit={submit}
        focused
      />
      <Buttons
        label={question ? say('Answer', '回答') : say('Plan', '规划')}
        work={work}
        disabled={text.trim() === ''}
        onSubmit={submit}
        onCancel={close}
      >
        {say(
          'A model makes it a row of the ledger. Nothing starts yet.',
          '模型会把它整理成台账里的一行，暂不开始执行。',
        )}
      </Buttons>
    </>
  );
}
