import type { LiveRun } from '../../engine/live';
import { dollars } from '../../i18n/format';
import { say } from '../ui/words';

/** A run in a few words. */
export function runHeadline({ tasks, costUsd }: LiveRun): string {
  const state =
    tasks.length > 0 ? say(`${tasks.length} running`, `${tasks.length} 项进行中`) : say('Running', '运行中');
  return costUsd > 0 ? `${state} · ${dollars(costUsd)}` : state;
}

export function runOutcome({ landed, waiting, costUsd }: Pick<LiveRun, 'landed' | 'waiting' | 'costUsd'>): string {
  return say(
    `${landed.length} landed, ${waiting.length} waiting for you, ${dollars(costUsd)} spent.`,
    `已合入 ${landed.length} 项，${waiting.length} 项等你处理，花费 ${dollars(costUsd)}。`,
  );
}
