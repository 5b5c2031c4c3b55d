import type { VNode } from 'preact';
import type { Phrase } from '../../i18n/phrase';
import type { Engine } from '../port/engine';
import { Buttons } from '../ui/fields';
import { useQuery, useWork } from '../ui/hooks';
import { Loaded, Section } from '../ui/parts';
import { say } from '../ui/words';

interface Props {
  readonly engine: Pick<Engine, 'trustRequest' | 'trust'>;
  readonly next: () => void;
}

export function TrustStep({ engine, next }: Props): VNode {
  const query = useQuery(() => engine.trustRequest(), []);
  const work = useWork();
  return (
    <Loaded query={query}>
      {({ items }) => (
        <>
          <p>
            {say(
              'Gates are your own checks, such as the tests. A change lands only once it has passed them in a clean checkout. They are set in reins.md.',
              '门禁就是你自己的检查，比如测试。改动要在干净的检出里通过门禁才会合入。门禁写在 reins.md 里。',
            )}
          </p>
          {items.length > 0 ? (
            <TrustList items={items} />
          ) : (
            <p>
              {say('There are none yet, so every change waits for you.', '目前还没有门禁，所以每个改动都要等你确认。')}
            </p>
          )}
          <Buttons
            label={items.length > 0 ? say('Trust and continue', '信任并继续') : say('Continue', '继续')}
            work={work}
            onSubmit={() => work.start(() => engine.trust(items).then(next))}
          />
        </>
      )}
    </Loaded>
  );
}

/** Never paged or folded: a person trusts all of it, so all of it is shown. */
export function TrustList({ items }: { items: readonly Phrase[] }): VNode {
  return (
    <Section title={say('Trust this project on this device?', '在这台设备上信任此项目？')}>
      <ul class="reins-commands">
        {items.map((item) => (
          <li key={item.en}>{say(item)}</li>
        ))}
      </ul>
      <small>
        {say(
          'These come from the vault. You are asked again if they change.',
          '以上内容来自笔记库。一旦改动，会再次询问。',
        )}
      </small>
    </Section>
  );
}
