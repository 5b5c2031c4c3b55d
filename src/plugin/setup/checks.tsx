import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Precheck } from '../../journal/records';
import type { Engine } from '../port/engine';
import { Buttons } from '../ui/fields';
import { useLifetime, useQuery } from '../ui/hooks';
import { Icon, Loaded, Output, Prose, type Tone } from '../ui/parts';
import { say } from '../ui/words';

interface Props {
  readonly engine: Pick<Engine, 'prechecks'>;
  readonly dispatch: () => void;
  readonly close: () => void;
}

const ICONS: Record<Precheck['state'], { name: string; tone: Tone }> = {
  ok: { name: 'check', tone: 'good' },
  warning: { name: 'triangle-alert', tone: 'warning' },
  failed: { name: 'circle-x', tone: 'bad' },
};

export function Checks(props: Props): VNode {
  const [round, setRound] = useState(0);
  return <Round key={round} again={() => setRound(round + 1)} {...props} />;
}

function Round({ engine, dispatch, close, again }: Props & { again: () => void }): VNode {
  const signal = useLifetime();
  const query = useQuery(() => engine.prechecks(signal), []);
  const isSound = query.data?.every(({ state }) => state !== 'failed');
  const go = (): void => {
    close();
    dispatch();
  };
  return (
    <>
      <Loaded
        query={query}
        waiting={say(
          'Checking. This runs your gates once, so it may take a while.',
          '正在检查。会运行一遍门禁，可能需要一些时间。',
        )}
      >
        {(checks) => (
          <ul class="reins-checks">
            {checks.map(({ state, message, cure, detail }, index) => (
              <li key={index} data-state={state}>
                <Icon {...ICONS[state]} />
                <div>
                  <Prose text={say(message)} />
                  {cure && (
                    <p class="reins-muted">
                      <Prose text={say(cure)} />
                    </p>
                  )}
                  <Output text={detail} />
                </div>
              </li>
            ))}
          </ul>
        )}
      </Loaded>
      <Buttons
        label={isSound ? say('Dispatch…', '派发…') : say('Check again', '重新检查')}
        disabled={!query.data && !query.error}
        onSubmit={isSound ? go : again}
        cancelLabel={say('Close', '关闭')}
        onCancel={close}
      />
    </>
  );
}
