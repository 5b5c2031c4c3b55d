import type { VNode } from 'preact';
import type { Engine } from '../port/engine';
import type { Decide } from '../review/deciding';
import { ReviewPage } from '../review/page';
import type { Dispatcher } from '../run/dispatcher';
import { RunPage } from '../run/page';
import { StatsPage } from '../stats/page';
import type { Navigation } from '../ui/navigation';
import { say } from '../ui/words';
import type { Monitor } from './monitor';
import type { PaneKind } from './panes';
import { WhenReady } from './when-ready';

interface Services {
  readonly engine: Engine;
  readonly monitor: Monitor;
  readonly dispatcher: Dispatcher;
  readonly navigation: Navigation;
  readonly decide: Decide;
  readonly isTrusted: () => Promise<boolean>;
}

/** The views that stay open in a tab. Obsidian saves their types with the layout, so those never change. */
export function createPages(services: Services): Record<'review' | 'run' | 'stats', PaneKind> {
  const { monitor, navigation } = services;
  const whenReady = (page: VNode): VNode => (
    <WhenReady place={monitor.place} navigation={navigation}>
      {page}
    </WhenReady>
  );
  return {
    review: {
      type: 'reins-review',
      icon: 'inbox',
      title: say('Reins review', 'Reins 回顾'),
      content: () => whenReady(<ReviewPage {...services} />),
    },
    run: {
      type: 'reins-run',
      icon: 'activity',
      title: say('Reins agents', 'Reins 运行状态'),
      side: 'right',
      content: () => whenReady(<RunPage {...services} live={monitor.live} />),
    },
    stats: {
      type: 'reins-stats',
      icon: 'chart-column',
      title: say('Reins statistics', 'Reins 统计'),
      content: () => whenReady(<StatsPage {...services} openTask={navigation.openTask} />),
    },
  };
}
