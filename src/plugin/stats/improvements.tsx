import type { VNode } from 'preact';
import type { Monitor } from '../app/monitor';
import { notify } from '../app/notices';
import type { Engine } from '../port/engine';
import type { Decide } from '../review/deciding';
import { RevertibleRow } from '../review/revertible';
import { Buttons } from '../ui/fields';
import { useLifetime, useQuery, useStore, useWork } from '../ui/hooks';
import { Failure, Link, PagedList, Section, TaskName } from '../ui/parts';
import { say } from '../ui/words';

export interface ImprovementServices {
  readonly engine: Pick<Engine, 'proposalsInForce' | 'retrospect'>;
  readonly monitor: Pick<Monitor, 'revision' | 'changed'>;
  readonly decide: Decide;
  readonly isTrusted: () => Promise<boolean>;
  readonly openTask: (id: string) => void;
}

/** The proposals of retrospectives that are in force, and the way to more. */
export function Improvements({ engine, monitor, decide, isTrusted, openTask }: ImprovementServices): VNode {
  const { data: proposals = [], error } = useQuery(() => engine.proposalsInForce(), [useStore(monitor.revision)]);
  const signal = useLifetime();
  const work = useWork();
  const retrospect = (): void =>
    work.start(async () => {
      if (await isTrusted()) notify(say(await engine.retrospect(signal).finally(monitor.changed)));
    });
  const effect = say('The note goes back to what it was.', '笔记将恢复原样。');
  return (
    <Section title={say('Improvements', '改进')}>
      <Failure error={error} />
      <PagedList items={proposals} first={10}>
        {({ id, title, why }) => (
          <RevertibleRow key={id} id={id} effect={effect} decide={decide}>
            <span class="reins-grow">
              <Link onClick={() => openTask(id)}>
                <TaskName id={id} title={title} />
              </Link>
              <small class="reins-clamp">{why}</small>
            </span>
          </RevertibleRow>
        )}
      </PagedList>
      <Buttons label={say('Run a retrospective', '复盘')} work={work} onSubmit={retrospect}>
        {say(
          'An agent reads the recent tasks, and proposes changes to skills and weights in the review.',
          'Agent 会阅读最近的任务，并在回顾里提议修改技能和权重。',
        )}
      </Buttons>
    </Section>
  );
}
