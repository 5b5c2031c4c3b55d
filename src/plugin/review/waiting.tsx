import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { WaitingItem } from '../../review/review';
import { plainKey } from '../ui/fields';
import { PagedList } from '../ui/parts';
import { say } from '../ui/words';
import { WaitingCard, type CardServices } from './card';

const STEPS: Record<string, number> = { j: 1, k: -1 };

/** One card is open at a time. Once it is decided and gone, the card that takes its place opens. */
export function WaitingList({ items, ...services }: CardServices & { items: readonly WaitingItem[] }): VNode {
  const list = useRef<HTMLDivElement>(null);
  const [chosenId, setChosenId] = useState<string>();
  const lastIndex = useRef(0);
  const found = items.findIndex(({ id }) => id === chosenId);
  const index = found >= 0 ? found : Math.min(lastIndex.current, items.length - 1);
  const openId = items[index]?.id;
  lastIndex.current = index;

  // Keys decide things here, so the focus is kept, or taken from this pane, but never from anywhere else.
  const hadFocus = list.current?.matches(':focus-within');
  useLayoutEffect(() => {
    setChosenId(openId);
    if (hadFocus || list.current?.closest('.reins-pane')?.matches(':focus')) {
      list.current?.querySelector<HTMLElement>('[aria-expanded=true]')?.focus();
    }
  }, [openId]);

  const onKeyDown = (event: KeyboardEvent): void => {
    const step = STEPS[plainKey(event) ?? ''];
    const next = step ? items[index + step] : undefined;
    if (!next) return;
    event.preventDefault();
    setChosenId(next.id);
  };

  return (
    <div ref={list} onKeyDown={onKeyDown}>
      <PagedList class="reins-cards" items={items} reaching={index}>
        {(item) => (
          <WaitingCard
            key={item.id}
            item={item}
            isOpen={item.id === openId}
            open={() => setChosenId(item.id)}
            {...services}
          />
        )}
      </PagedList>
      {items.length > 1 && (
        <p class="reins-hint">
          <kbd>J</kbd> <kbd>K</kbd> {say('next and previous', '下一项、上一项')}
        </p>
      )}
    </div>
  );
}
