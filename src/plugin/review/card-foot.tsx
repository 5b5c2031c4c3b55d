// The foot of an open card: its choices, and what one of them asks before it acts.
import type { VNode } from 'preact';
import { Buttons, TextField } from '../ui/fields';
import { type Work } from '../ui/hooks';
import { Failure, Spinner } from '../ui/parts';
import { say } from '../ui/words';
import { CHOICES, type ChoiceName } from './choices';

interface ChoicesProps {
  readonly names: readonly ChoiceName[];
  readonly work: Work;
  readonly disabled: boolean;
  readonly choose: (name: ChoiceName) => void;
}

export function Choices({ names, work, disabled, choose }: ChoicesProps): VNode {
  return (
    <>
      <Failure error={work.error} />
      <div class="reins-buttons">
        {names.map((name, index) => (
          <button
            key={name}
            type="button"
            class={index === 0 ? 'mod-cta' : undefined}
            disabled={disabled || work.busy}
            aria-keyshortcuts={CHOICES[name].key}
            onClick={() => choose(name)}
          >
            {say(CHOICES[name].label)}
            <kbd aria-hidden>{CHOICES[name].key.toUpperCase()}</kbd>
          </button>
        ))}
        {work.busy && <Spinner />}
      </div>
    </>
  );
}

interface ConfirmationProps {
  readonly name: ChoiceName;
  readonly text: string;
  readonly setText: (text: string) => void;
  readonly work: Work;
  readonly send: (name: ChoiceName, text?: string) => void;
  readonly cancel: () => void;
}

export function Confirmation({ name, text, setText, work, send, cancel }: ConfirmationProps): VNode {
  const { label, asks, warns } = CHOICES[name];
  const lacksText = asks !== undefined && text.trim() === '';
  const submit = (): void => void (lacksText || send(name, asks && text.trim()));
  return (
    <>
      {asks && <TextField kind="lines" label={say(asks)} value={text} onChange={setText} onSubmit={submit} focused />}
      <Buttons
        label={say(label)}
        work={work}
        disabled={lacksText}
        focused={!asks}
        onSubmit={submit}
        cancelLabel={say('Back', '暂不')}
        onCancel={cancel}
      >
        {warns ? say(warns) : say('Enter sends. Shift+Enter starts a new line.', 'Enter 发送，Shift+Enter 换行。')}
      </Buttons>
    </>
  );
}
