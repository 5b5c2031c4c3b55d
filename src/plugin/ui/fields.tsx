import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Work } from './hooks';
import { Failure, Spinner } from './parts';
import { say } from './words';

export interface TextFieldProps {
  readonly label: ComponentChildren;
  readonly value: string;
  readonly onChange: (value: string) => void;
  /** Called on Enter. In a field of several lines, Shift+Enter starts a new one. */
  readonly onSubmit?: () => void;
  readonly kind?: 'text' | 'password' | 'lines';
  readonly placeholder?: string;
  readonly hint?: string;
  readonly focused?: boolean;
  readonly disabled?: boolean;
}

export function TextField(props: TextFieldProps): VNode {
  const label = useRef<HTMLLabelElement>(null);
  useLayoutEffect(() => void (props.focused && label.current?.control?.focus()), []);
  const shared = {
    value: props.value,
    placeholder: props.placeholder,
    disabled: props.disabled,
    onInput: (event: { currentTarget: { value: string } }) => props.onChange(event.currentTarget.value),
    onKeyDown(event: KeyboardEvent): void {
      // While an input method is composing, Enter picks a candidate.
      if (!props.onSubmit || event.key !== 'Enter' || event.shiftKey || event.isComposing) return;
      event.preventDefault();
      props.onSubmit();
    },
  };
  return (
    <label class="reins-field" ref={label}>
      <span>{props.label}</span>
      {props.kind === 'lines' && <textarea rows={2} {...shared} />}
      {props.kind === 'password' && <input type="password" {...shared} />}
      {(props.kind ?? 'text') === 'text' && <input type="text" {...shared} />}
      {props.hint && <small>{props.hint}</small>}
    </label>
  );
}

export function Checkbox(props: {
  checked: boolean;
  onChange: (checked: boolean) => void;
  children: ComponentChildren;
}): VNode {
  return (
    <label class="reins-choice">
      <input
        type="checkbox"
        checked={props.checked}
        onChange={(event) => props.onChange(event.currentTarget.checked)}
      />
      <span>{props.children}</span>
    </label>
  );
}

interface ButtonsProps {
  readonly label: string;
  readonly onSubmit: () => void;
  readonly onCancel?: () => void;
  readonly cancelLabel?: string;
  readonly work?: Work;
  readonly focused?: boolean;
  readonly disabled?: boolean;
  /** Shown before the buttons. */
  readonly children?: ComponentChildren;
}

/** The foot of a form: what went wrong, the main button and a way out. */
export function Buttons(props: ButtonsProps): VNode {
  const { label, onSubmit, onCancel, work, disabled, children } = props;
  const main = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => void (props.focused && main.current?.focus({ preventScroll: true })), []);
  return (
    <div class="reins-foot">
      <Failure error={work?.error} />
      <div class="reins-buttons">
        <span class="reins-grow">{children}</span>
        {work?.busy && <Spinner />}
        <button ref={main} type="button" class="mod-cta" disabled={disabled || work?.busy} onClick={onSubmit}>
          {label}
        </button>
        {onCancel && (
          <button type="button" onClick={onCancel}>
            {props.cancelLabel ?? say('Cancel', '取消')}
          </button>
        )}
      </div>
    </div>
  );
}

/** The key that was pressed, unless it was typed into a field or is part of one of the app's shortcuts. */
export function plainKey(event: KeyboardEvent): string | undefined {
  const isTyped = (event.target as HTMLElement).matches('input, textarea');
  if (isTyped || event.ctrlKey || event.metaKey || event.altKey) return undefined;
  return event.key.length === 1 ? event.key.toLowerCase() : event.key;
}
