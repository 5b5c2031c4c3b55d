import type { ComponentChildren, VNode } from 'preact';
import { useStore } from '../ui/hooks';
import type { Navigation } from '../ui/navigation';
import { Empty, Loading } from '../ui/parts';
import { say } from '../ui/words';
import type { Monitor } from './monitor';

interface Props {
  readonly place: Monitor['place'];
  readonly navigation: Pick<Navigation, 'openSetup' | 'openSettingsNote'>;
  readonly children: ComponentChildren;
}

/** Shows its children once the project is found, and until then what stands in the way. */
export function WhenReady({ place: store, navigation, children }: Props): VNode {
  const place = useStore(store);
  if (!place) return <Loading />;
  if (place.state === 'ready') return <>{children}</>;
  if (place.state === 'broken') {
    return (
      <Empty icon="triangle-alert" title={say('Reins cannot read its settings', 'Reins 无法读取设置')}>
        <p class="reins-prose">{say(place.problem)}</p>
        {place.settings && (
          <button type="button" onClick={navigation.openSettingsNote}>
            {say('Open reins.md', '打开 reins.md')}
          </button>
        )}
      </Empty>
    );
  }
  return (
    <Empty icon="wand-sparkles" title={say('Reins is not set up in this vault', '这个笔记库还没有设置 Reins')}>
      <p>
        {say('It needs a git repository, a task table and an agent.', '需要一个 git 仓库、一张任务表和一个 Agent。')}
      </p>
      <button type="button" class="mod-cta" onClick={navigation.openSetup}>
        {say('Set up', '开始设置')}
      </button>
    </Empty>
  );
}
