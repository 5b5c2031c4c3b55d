import type { VNode } from 'preact';
import type { LiveRun, LiveTask, RunNews } from '../../engine/live';
import { dollars, duration, tokens } from '../../i18n/format';
import { phrase, type Phrase } from '../../i18n/phrase';
import { stageName } from '../../i18n/stages';
import type { Monitor } from '../app/monitor';
import type { Engine, RunSummary } from '../port/engine';
import { useNow, useStore, useWork } from '../ui/hooks';
import type { Navigation } from '../ui/navigation';
import {
  Badge,
  Callout,
  Empty,
  Failure,
  Figures,
  Icon,
  IconButton,
  Link,
  Output,
  PagedList,
  Prose,
  Section,
  TaskName,
  Loading,
  type Tone,
} from '../ui/parts';
import { say, when } from '../ui/words';
import type { Dispatcher } from './dispatcher';
import { runOutcome } from './headline';

interface Props {
  readonly engine: Pick<Engine, 'stop'>;
  readonly live: Monitor['live'];
  readonly dispatcher: Pick<Dispatcher, 'log' | 'ending' | 'stop'>;
  readonly navigation: Navigation;
}

const NEWS: Record<RunNews['kind'], { name: string; tone: Tone; word: Phrase }> = {
  started: { name: 'play', tone: 'quiet', word: phrase('Started', '已开始') },
  'sent-back': { name: 'undo-2', tone: 'quiet', word: phrase('Sent back', '已退回') },
  landed: { name: 'check', tone: 'good', word: phrase('Landed', '已合入') },
  'needs-person': { name: 'hand', tone: 'warning', word: phrase('Needs you', '需要你处理') },
  split: { name: 'git-fork', tone: 'quiet', word: phrase('Split', '已拆分') },
  paused: { name: 'pause', tone: 'warning', word: phrase('Paused', '已暂停') },
  info: { name: 'info', tone: 'quiet', word: phrase('Note', '提示') },
};

export function RunPage(props: Props): VNode {
  const live = useStore(props.live);
  const log = useStore(props.dispatcher.log);
  const ending = useStore(props.dispatcher.ending);
  return (
    <div class="reins-page">
      {live ? <Running {...props} run={live} /> : <Idle ending={ending} navigation={props.navigation} />}
      {log.length > 0 && (
        <Section title={say('Activity', '动态')}>
          <PagedList class="reins-checks reins-log" items={log}>
            {({ kind, task, message, at, number }) => (
              <li key={number}>
                <Icon name={NEWS[kind].name} tone={NEWS[kind].tone} />
                <div>
                  {task && <span class="reins-id">{task}</span>} {say(NEWS[kind].word)}
                  <small class="reins-clamp">
                    <Prose text={say(message)} />
                  </small>
                </div>
                <small>{when(at)}</small>
              </li>
            )}
          </PagedList>
        </Section>
      )}
    </div>
  );
}

function Running({ run, engine, dispatcher }: Props & { run: LiveRun }): VNode {
  const now = useNow();
  const stopping = useWork();
  const facts = [run.branch, duration(now - Date.parse(run.startedAt))];
  if (run.host !== 'plugin') facts.push(say('from the command line', '来自命令行'));
  return (
    <>
      <header class="reins-header">
        <div class="reins-grow">
          <h2>{say('Running', '运行中')}</h2>
          <p class="reins-subtitle">{facts.filter(Boolean).join(' · ')}</p>
        </div>
        <button type="button" disabled={stopping.busy} onClick={() => stopping.start(dispatcher.stop)}>
          <Icon name="square" />
          {stopping.busy ? say('Stopping…', '正在停止…') : say('Stop all', '全部停止')}
        </button>
      </header>
      <Failure error={stopping.error} />
      <Figures
        figures={[
          [say('Landed', '已合入'), run.landed.length],
          [say('Needs you', '待处理'), run.waiting.length],
          [say('Spent', '花费'), dollars(run.costUsd)],
        ]}
      />
      {run.state && <Loading>{say(run.state)}</Loading>}
      <ul class="reins-cards">
        {run.tasks.map((task) => (
          <AgentCard key={task.id} task={task} now={now} stop={() => engine.stop(task.id)} />
        ))}
      </ul>
    </>
  );
}

function AgentCard({ task, now, stop }: { task: LiveTask; now: number; stop: () => Promise<unknown> }): VNode {
  const stopping = useWork();
  return (
    <li class="reins-card reins-agent" data-task={task.id}>
      <div class="reins-row">
        <span class="reins-grow">
          <TaskName id={task.id} title={task.title} />
        </span>
        <IconButton
          icon="square"
          label={say(`Stop ${task.id}`, `停止 ${task.id}`)}
          disabled={stopping.busy}
          onClick={() => stopping.start(stop)}
        />
      </div>
      <p class="reins-action">
        <Badge tone="info">{say(stageName(task.stage))}</Badge>
        <span class="reins-path">{task.action}</span>
      </p>
      <p class="reins-meta">
        <span>{duration(now - Date.parse(task.startedAt))}</span>
        <span>{tokens(task.tokens)} tokens</span>
        <span>{dollars(task.costUsd)}</span>
        {task.attempt > 1 && <span>{say(`attempt ${task.attempt}`, `第 ${task.attempt} 次尝试`)}</span>}
      </p>
      <Failure error={stopping.error} />
    </li>
  );
}

function Idle({ ending, navigation }: { ending?: RunSummary; navigation: Navigation }): VNode {
  return (
    <>
      {ending?.stopped && (
        <Callout tone={ending.failed ? 'bad' : 'warning'}>
          <p>
            <Prose text={say(ending.stopped)} />
          </p>
          <Output text={ending.detail} />
          {ending.failed && <Link onClick={navigation.openChecks}>{say('Open the checks', '查看检查项')}</Link>}
        </Callout>
      )}
      <Empty
        icon="coffee"
        title={ending ? say('The run has ended', '运行已结束') : say('Nothing is running', '当前没有运行')}
      >
        <p>{ending ? runOutcome(ending) : say('Agents appear here while they work.', 'Agent 工作时会显示在这里。')}</p>
        <div class="reins-buttons">
          <button type="button" onClick={navigation.openReview}>
            {say('Open the review', '打开回顾')}
          </button>
          <button type="button" onClick={() => navigation.dispatch()}>
            {say('Dispatch', '派发')}
          </button>
        </div>
      </Empty>
    </>
  );
}
