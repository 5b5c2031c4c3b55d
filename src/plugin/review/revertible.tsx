import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Buttons } from '../ui/fields';
import { useWork } from '../ui/hooks';
import { IconButton } from '../ui/parts';
import { say } from '../ui/words';
import type { Decide } from './deciding';

interface Props {
  readonly id: string;
  /** What a revert would do. */
  readonly effect: string;
  readonly reverted?: boolean;
  readonly decide: Decide;
  readonly children: ComponentChildren;
}

/** A row of a list, with a button that reverts it once that is confirmed. */
export function RevertibleRow({ id, effect, reverted, decide, children }: Props): VNode {
  const [isAsking, setAsking] = useState(false);
  const work = useWork();
  const close = (): void => setAsking(false);
  const revert = (): void => work.start(() => decide({ action: 'revert', id }).then(close));
  return (
    <li onKeyDown={(event) => event.key === 'Escape' && close()}>
      <div class="reins-row">
        {children}
        <IconButton
          icon="undo-2"
          label={say(`Revert ${id}`, `撤销 ${id}`)}
          disabled={reverted}
          onClick={() => setAsking(true)}
        />
      </div>
      {isAsking && (
        <Buttons label={say('Revert', '撤销')} work={work} focused onSubmit={revert} onCancel={close}>
          {effect}
        </Buttons>
      )}
    </li>
  );
}
