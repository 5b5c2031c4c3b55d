import type { VNode } from 'preact';
import type { Engine } from '../port/engine';
import { useQuery } from '../ui/hooks';
import { Fold, Loaded } from '../ui/parts';
import { say } from '../ui/words';
import { ContextItems, contextSize } from './context';
import { EvidencePanel, hasTrail } from './evidence';

interface Props {
  readonly id: string;
  readonly engine: Pick<Engine, 'evidence' | 'context'>;
  readonly openNote: (pathFromDocs: string) => void;
  readonly close: () => void;
}

export function TaskDialog({ id, engine, openNote, close }: Props): VNode {
  const query = useQuery(() => engine.evidence(id), [id]);
  const leaveForNote = (path: string): void => {
    close();
    openNote(path);
  };
  return (
    <Loaded query={query}>
      {(task) => {
        const isUntried = !hasTrail(task) && !task.diff && !task.summary;
        return (
          <div class="reins-evidence">
            {isUntried ? (
              <p>{say('No agent has worked on this task.', '还没有 Agent 处理过这个任务。')}</p>
            ) : (
              <EvidencePanel task={task} openNote={leaveForNote} />
            )}
            <Fold open={isUntried} summary={say('What an agent would be shown now', '现在派发时 Agent 会看到什么')}>
              <NextContext id={id} engine={engine} />
            </Fold>
          </div>
        );
      }}
    </Loaded>
  );
}

function NextContext({ id, engine }: Pick<Props, 'id' | 'engine'>): VNode {
  const query = useQuery(() => engine.context(id), [id]);
  return (
    <Loaded query={query}>
      {(items) => (
        <>
          <ContextItems items={items} />
          <small>{contextSize(items)}</small>
        </>
      )}
    </Loaded>
  );
}
