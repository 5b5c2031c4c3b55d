// The small pieces that every view is made of.
import { setIcon } from 'obsidian';
import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Phrase } from '../../i18n/phrase';
import type { Query } from './hooks';
import { say } from './words';

export type Tone = 'good' | 'bad' | 'warning' | 'info' | 'accent' | 'quiet';

interface Parent {
  readonly children?: ComponentChildren;
}

export function Icon({ name, tone, spins }: { name: string; tone?: Tone; spins?: boolean }): VNode {
  const element = useRef<HTMLSpanElement>(null);
  useLayoutEffect(() => void (element.current && setIcon(element.current, name)), [name]);
  return <span ref={element} class={spins ? 'reins-icon reins-spin' : 'reins-icon'} data-tone={tone} aria-hidden />;
}

export function Spinner(): VNode {
  return <Icon name="loader-circle" tone="accent" spins />;
}

export function IconButton(props: { icon: string; label: string; disabled?: boolean; onClick: () => void }): VNode {
  return (
    <button
      type="button"
      class="clickable-icon"
      aria-label={props.label}
      disabled={props.disabled}
      onClick={props.onClick}
    >
      <Icon name={props.icon} />
    </button>
  );
}

export function Link({ onClick, children }: Parent & { onClick: () => void }): VNode {
  return (
    <button type="button" class="reins-link" onClick={onClick}>
      {children}
    </button>
  );
}

export function Badge({ tone, children }: Parent & { tone: Tone }): VNode {
  return (
    <span class="reins-badge" data-tone={tone}>
      {children}
    </span>
  );
}

/** In a ledger without ids the title stands in for one, and is shown once. */
export function TaskName({ id, title }: { id: string; title?: string }): VNode {
  return (
    <span class="reins-task-name">
      {id !== title && <span class="reins-id">{id}</span>} {title}
    </span>
  );
}

let sections = 0;

export function Section({ title, count, children }: Parent & { title: string; count?: number }): VNode {
  // Not `aria-label`, which Obsidian shows as a tooltip.
  const [id] = useState(() => `reins-section-${++sections}`);
  return (
    <section class="reins-section" aria-labelledby={id}>
      <h3 id={id}>
        {title} {count !== undefined && <span class="reins-count">{count}</span>}
      </h3>
      {children}
    </section>
  );
}

interface FoldProps extends Parent {
  readonly summary: ComponentChildren;
  /** Whether it starts open. */
  readonly open?: boolean;
}

/** Its children are not rendered until it is open. */
export function Fold({ summary, open = false, children }: FoldProps): VNode {
  const [isOpen, setOpen] = useState(open);
  return (
    <details class="reins-fold" open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <Icon name="chevron-right" />
        {summary}
      </summary>
      {isOpen && <div class="reins-fold-body">{children}</div>}
    </details>
  );
}

const PAGE = 50;

interface PagedListProps<Item> {
  readonly items: readonly Item[];
  /** How many to show at first. */
  readonly first?: number;
  /** The index of an item that must be shown. */
  readonly reaching?: number;
  readonly class?: string;
  readonly children: (item: Item) => VNode;
}

/** A list that shows a page at a time, so that ten thousand rows cost no more than fifty. */
export function PagedList<Item>(props: PagedListProps<Item>): VNode {
  const [asked, setShown] = useState(props.first ?? PAGE);
  const shown = Math.max(asked, (props.reaching ?? 0) + 1);
  const left = props.items.length - shown;
  return (
    <ul class={props.class ?? 'reins-list'}>
      {props.items.slice(0, shown).map(props.children)}
      {left > 0 && (
        <li class="reins-more">
          <Link onClick={() => setShown(shown + PAGE)}>
            {say(`Show more (${left} left)`, `显示更多（还有 ${left} 项）`)}
          </Link>
        </li>
      )}
    </ul>
  );
}

const CALLOUT_ICONS = { good: 'check', bad: 'circle-x', warning: 'triangle-alert', info: 'info' };

export function Callout({ tone, children }: Parent & { tone: keyof typeof CALLOUT_ICONS }): VNode {
  return (
    <div class="reins-callout" data-tone={tone} role={tone === 'bad' ? 'alert' : undefined}>
      <Icon name={CALLOUT_ICONS[tone]} tone={tone} />
      <div>{children}</div>
    </div>
  );
}

export function Failure({ error }: { error?: Phrase }): VNode | null {
  return error ? <Callout tone="bad">{say(error)}</Callout> : null;
}

/** Text as it was written, with what stands between backticks set as code. No other markup has any effect. */
export function Prose({ text }: { text: string }): VNode {
  const parts = text.split(/`([^`\n]+)`/);
  return (
    <span class="reins-prose">
      {parts.map((part, index) => (index % 2 === 1 ? <code key={index}>{part}</code> : part))}
    </span>
  );
}

export function Output({ text }: { text?: string }): VNode | null {
  return text ? (
    <pre class="reins-output" tabIndex={0}>
      {text}
    </pre>
  ) : null;
}

export function Empty({ icon, title, children }: Parent & { icon: string; title: string }): VNode {
  return (
    <div class="reins-empty">
      <Icon name={icon} />
      <strong>{title}</strong>
      {children}
    </div>
  );
}

export function Loading({ children }: Parent): VNode {
  return (
    <p class="reins-loading" role="status">
      <Spinner /> {children ?? say('Loading…', '加载中…')}
    </p>
  );
}

interface LoadedProps<Data> {
  readonly query: Query<Data>;
  /** What to say meanwhile. */
  readonly waiting?: string;
  readonly children: (data: NonNullable<Data>) => VNode;
}

/** A query's answer and its error, or else a spinner. */
export function Loaded<Data>({ query: { data, error }, waiting, children }: LoadedProps<Data>): VNode {
  const hasData = data !== undefined && data !== null;
  if (!hasData && !error) return <Loading>{waiting}</Loading>;
  return (
    <>
      <Failure error={error} />
      {hasData && children(data)}
    </>
  );
}

type Figure = readonly [label: string, value: string | number];

export function Figures({ figures }: { figures: readonly Figure[] }): VNode {
  return (
    <dl class="reins-figures">
      {figures.map(([label, value]) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
