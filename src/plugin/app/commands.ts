import type { Command } from 'obsidian';
import type { LedgerActions } from '../ledger/actions';
import type { Navigation } from '../ui/navigation';
import { say } from '../ui/words';

interface Targets {
  readonly navigation: Navigation;
  readonly ledger: LedgerActions;
  readonly stop: () => void;
}

/** Users bind hotkeys to these ids, so they never change. */
export function commandsFor({ navigation, ledger, stop }: Targets): Command[] {
  const commands: [id: string, name: string, callback: () => void][] = [
    ['dispatch', say('Dispatch ready tasks', '派发就绪的任务'), () => navigation.dispatch()],
    ['dispatch-task', say('Dispatch one task', '派发单个任务'), () => ledger.onTask((id) => navigation.dispatch([id]))],
    ['watch', say('Dispatch and keep watching the ledger', '派发并持续关注台账'), navigation.watch],
    ['stop', say('Stop the run', '停止运行'), stop],
    ['open-review', say('Open the review', '打开每日回顾'), navigation.openReview],
    ['open-run', say('Show running agents', '查看运行状态'), navigation.openRun],
    ['open-stats', say('Show statistics', '查看统计'), navigation.openStats],
    ['open-ledger', say('Open the ledger', '打开台账'), navigation.openLedger],
    ['add-task', say('Add a task', '添加任务'), ledger.add],
    ['change-status', say("Change a task's status", '修改任务状态'), () => ledger.onTask(ledger.chooseStatus)],
    [
      'open-evidence',
      say("Open a task's evidence and context", '查看任务的证据与上下文'),
      () => ledger.onTask(navigation.openTask),
    ],
    ['archive', say('Archive finished rows', '归档已结束的行'), ledger.archive],
    ['show-graph', say('Show the dependency graph', '查看依赖图'), ledger.showGraph],
    ['plan', say('Plan a goal', '规划目标'), navigation.openPlan],
    ['scan', say('Scan the project for tasks', '扫描项目，提出任务'), navigation.openScan],
    ['set-up', say('Set up', '设置向导'), navigation.openSetup],
    ['check', say('Check the set-up', '检查环境'), navigation.openChecks],
  ];
  return commands.map(([id, name, callback]) => ({ id, name, callback }));
}
