import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { DeviceStorage } from '../app/preferences';
import type { Engine } from '../port/engine';
import { Link } from '../ui/parts';
import { say } from '../ui/words';
import { AgentStep } from './agent-step';
import { Checks } from './checks';
import { ProjectStep } from './project-step';
import { TrustStep } from './trust';

interface Props {
  readonly engine: Engine;
  readonly storage: DeviceStorage;
  /** Finds the project anew. */
  readonly locate: () => Promise<unknown>;
  readonly dispatch: () => void;
  readonly close: () => void;
}

export function SetupDialog({ engine, storage, locate, dispatch, close }: Props): VNode {
  const [reached, setReached] = useState(0);
  const next = (): void => setReached(reached + 1);
  const steps: [name: string, content: VNode][] = [
    [say('Project', '项目'), <ProjectStep engine={engine} storage={storage} next={() => locate().then(next)} />],
    [say('Gates', '门禁'), <TrustStep engine={engine} next={next} />],
    ['Agent', <AgentStep engine={engine} storage={storage} next={next} />],
    [say('Checks', '检查'), <Checks engine={engine} dispatch={dispatch} close={close} />],
  ];
  return (
    <>
      <ol class="reins-steps">
        {steps.map(([name], index) => (
          <li key={name} data-reached={index <= reached} aria-current={index === reached ? 'step' : undefined}>
            {index < reached ? <Link onClick={() => setReached(index)}>{name}</Link> : name}
          </li>
        ))}
      </ol>
      {steps[reached]?.[1]}
    </>
  );
}
