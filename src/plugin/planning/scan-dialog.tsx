import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Task } from '../../ledger/task';
import type { Engine } from '../port/engine';
import { Buttons } from '../ui/fields';
import { useLifetime, useQuery, useWork } from '../ui/hooks';
import { Badge, Empty, Failure, Loaded, TaskName } from '../ui/parts';
import { say } from '../ui/words';

interface Props {
  readonly engine: Pick<Engine, 'scan' | 'setStatus'>;
  readonly close: () => void;
}

export function ScanDialog({ engine, close }: Props): VNode {
  const signal = useLifetime();
  const query = useQuery(() => engine.scan(signal), []);
  const left = query.data?.left ?? 0;
  return (
    <>
      <Loaded
        query={query}
        waiting={say(
          'Looking for failing tests, TODOs, low coverage and stale notes…',
          '正在查找失败的测试、TODO、低覆盖率和过时的笔记…',
        )}
      >
        {({ added }) =>
          added.length === 0 ? (
            <Empty icon="circle-check" title={say('No new rows', '没有新任务')}>
              {say(
                'It looked for failing tests, TODOs, low coverage and stale notes.',
                '已查找失败的测试、TODO、低覆盖率和过时的笔记。',
              )}
            </Empty>
          ) : (
            <>
              <p class="reins-muted">
                {say(
                  'These rows are now in the ledger. A deferred one waits until you accept it.',
                  '这些行已加入台账。暂缓的行要等你接受后才会派发。',
                )}
              </p>
              <ul class="reins-list">
                {added.map((task) => (
                  <Proposal key={task.id} task={task} accept={() => engine.setStatus(task.id, 'todo')} />
                ))}
              </ul>
            </>
          )
        }
      </Loaded>
      <Buttons label={say('Close', '关闭')} onSubmit={close}>
        {left > 0 && say(`${left} more wait for a later scan.`, `另有 ${left} 项留待以后扫描。`)}
      </Buttons>
    </>
  );
}

function Proposal({ task, accept }: { task: Task; accept: () => Promise<void> }): VNode {
  const [isAccepted, setAccepted] = useState(task.status === 'todo');
  const work = useWork();
  return (
    <li class="reins-row">
      <span class="reins-grow">
        <TaskName id={task.id} title={task.title} />
        <small class="reins-clamp">{task.description}</small>
        <Failure error={work.error} />
      </span>
      {isAccepted ? (
        <Badge tone="good">{say('Accepted', '已接受')}</Badge>
      ) : (
        <button
          type="button"
          disabled={work.busy}
          onClick={() => work.start(() => accept().then(() => setAccepted(true)))}
        >
          {say('Accept', '接受')}
        </button>
      )}
    </li>
  );
}
