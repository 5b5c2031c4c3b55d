import type { VNode } from 'preact';
import { tokens } from '../../i18n/format';
import type { ContextItem } from '../../journal/records';
import { PagedList } from '../ui/parts';
import { say } from '../ui/words';

/** What an agent is shown, and why. */
export function ContextItems({ items }: { items: readonly ContextItem[] }): VNode {
  if (items.length === 0) return <p class="reins-muted">{say('Only the task itself.', '只有任务本身。')}</p>;
  return (
    <PagedList items={items}>
      {(item) => (
        <li key={`${item.kind} ${item.path}`} class="reins-row">
          <span class="reins-grow">
            <span class="reins-path">{item.path}</span>
            <small>{say(item.why)}</small>
          </span>
          <span class="reins-meta">{contextSize([item])}</span>
        </li>
      )}
    </PagedList>
  );
}

export function contextSize(items: readonly ContextItem[]): string {
  return `${tokens(items.reduce((sum, item) => sum + item.tokens, 0))} tokens`;
}
