import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { DispatchPreview, RunWishes } from '../port/engine';
import { TrustList } from '../setup/trust';
import { Buttons, Checkbox } from '../ui/fields';
import { useWork } from '../ui/hooks';
import { Callout, Fold } from '../ui/parts';
import { say } from '../ui/words';
import { NothingReady, Questions, Ready, Terms, Waits, Watching } from './dispatch-parts';

export interface DispatchAnswers {
  /** What a person added to rows that said too little, by id. */
  readonly details: Readonly<Record<string, string>>;
  readonly dontAskAgain: boolean;
  readonly watch: boolean;
}

interface Props {
  readonly preview: DispatchPreview;
  readonly wishes: RunWishes;
  readonly confirm: (answers: DispatchAnswers) => Promise<void>;
  readonly close: () => void;
}

/** All that a dispatch asks of a person, on one screen with one button. */
export function DispatchDialog({ preview, wishes, confirm, close }: Props): VNode {
  const { vague, interrupted, titles, trust, warnings } = preview;
  const waiting = preview.waiting.filter(({ id }) => !interrupted.includes(id));
  const [watch, setWatch] = useState(wishes.watch ?? false);
  const [details, setDetails] = useState<Record<string, string>>({});
  const [dontAskAgain, setDontAskAgain] = useState(false);
  const work = useWork();
  const submit = (): void => work.start(() => confirm({ details, dontAskAgain, watch }).then(close));
  const watching = !wishes.ids && <Watching checked={watch} onChange={setWatch} />;

  if (!hasWork(preview) && !watch) {
    return (
      <>
        <NothingReady waiting={waiting} titles={titles} />
        {watching}
        <Buttons label={say('Close', '关闭')} focused onSubmit={close} />
      </>
    );
  }
  return (
    <>
      <Terms preview={preview} />
      <Ready preview={preview} />
      {waiting.length > 0 && (
        <Fold open={waiting.length <= 5} summary={say(`Waiting · ${waiting.length}`, `等待中 · ${waiting.length}`)}>
          <Waits waiting={waiting} titles={titles} />
        </Fold>
      )}
      {vague.length > 0 && <Questions tasks={vague} details={details} onChange={setDetails} />}
      {watching}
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
