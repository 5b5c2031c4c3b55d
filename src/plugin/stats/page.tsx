import type { VNode } from 'preact';
import { dollars, duration, orDash, percent, tokens } from '../../i18n/format';
import { PURPOSE_NAMES, PURPOSES, type Breakdown, type Stats } from '../../review/stats';
import type { Engine } from '../port/engine';
import { BarChart, Meter } from '../ui/charts';
import { useQuery, useStore } from '../ui/hooks';
import { Empty, Figures, Loaded, PagedList, Section } from '../ui/parts';
import { say } from '../ui/words';
import { Improvements, type ImprovementServices } from './improvements';

type Props = ImprovementServices & { readonly engine: Pick<Engine, 'stats'> };

export function StatsPage(props: Props): VNode {
  const query = useQuery(() => props.engine.stats(), [useStore(props.monitor.revision)]);
  return (
    <div class="reins-page">
      <Loaded query={query}>
        {(stats) =>
          stats.tried > 0 ? (
            <>
              <Charts stats={stats} />
              <Improvements {...props} />
            </>
          ) : (
            <Empty icon="chart-column" title={say('No figures yet', '还没有数据')}>
              {say('They appear once an agent has tried a task.', 'Agent 处理过任务之后，这里就会有数据。')}
            </Empty>
          )
        }
      </Loaded>
    </div>
  );
}

function Charts({ stats }: { stats: Stats }): VNode {
  const { tried, landed, reads, writes } = stats;
  const cost = dollars(stats.costUsd);
  const bars = PURPOSES.map((purpose) => ({ label: say(PURPOSE_NAMES[purpose]), value: stats.tokens[purpose] }));
  return (
    <>
      <header class="reins-header">
        <div>
          <h2>{say('Statistics', '统计')}</h2>
          <p class="reins-subtitle">
            {say(
              `${tried} tried · ${landed} landed · ${cost} spent`,
              `尝试 ${tried} 项 · 合入 ${landed} 项 · 花费 ${cost}`,
            )}
          </p>
        </div>
      </header>
      <Figures
        figures={[
          [say('Landed first time', '一次通过率'), percent(stats.firstPassRate)],
          [say('Needed a person', '人工介入率'), percent(stats.interventionRate)],
          [say('Cost per landed task', '每项合入的花费'), orDash(stats.costPerLandedUsd, dollars)],
          [say('Time per landed task', '每项合入的用时'), orDash(stats.timePerLandedMs, duration)],
        ]}
      />
      <Section title={say('Where tokens went', 'Token 去向')}>
        <BarChart bars={bars.filter(({ value }) => value > 0)} format={tokens} />
        <p class="reins-meta">
          <span>{say(`${reads} reads against ${writes} writes`, `读 ${reads} 次，写 ${writes} 次`)}</span>
          <span>
            {say('Cache hits', '缓存命中')} {orDash(stats.cacheHitRate, percent)}
          </span>
          {stats.score !== null && (
            <span>
              {say('Mean score', '平均得分')} {stats.score.toFixed(1)}
            </span>
          )}
        </p>
      </Section>
      <Groups title={say('By skill', '按技能')} groups={stats.bySkill} />
      <Groups title={say('By model', '按模型')} groups={stats.byModel} />
      <Groups title={say('By module', '按模块')} groups={stats.byModule} />
    </>
  );
}

function Groups({ title, groups }: { title: string; groups: readonly Breakdown[] }): VNode | null {
  if (groups.length === 0) return null;
  return (
    <Section title={title}>
      <PagedList items={groups} first={10}>
        {(group) => <Group key={group.name} group={group} />}
      </PagedList>
    </Section>
  );
}

function Group({ group }: { group: Breakdown }): VNode {
  const rates = [
    [say('Share of tasks', '任务占比'), group.coverage, 'accent'],
    [say('First time', '一次通过'), group.firstPassRate, 'good'],
    [say('Needed a person', '人工介入'), group.interventionRate, 'warning'],
  ] as const;
  const [cost, time] = [orDash(group.costPerLandedUsd, dollars), orDash(group.timePerLandedMs, duration)];
  return (
    <li>
      <div class="reins-row">
        <span class="reins-grow reins-task-name">{group.name}</span>
        <span class="reins-meta">
          {group.landed > 0 && <span>{say(`${cost} and ${time} per landed task`, `每项合入 ${cost}、${time}`)}</span>}
          <span>{say(`reads ${group.reads}, writes ${group.writes}`, `读 ${group.reads}、写 ${group.writes}`)}</span>
          <span>
            {say('cache', '缓存')} {orDash(group.cacheHitRate, percent)}
          </span>
        </span>
      </div>
      <div class="reins-rates">
        {rates.map(([label, rate, tone]) => (
          <small key={label}>
            {label} {percent(rate)}
            <Meter value={rate} of={1} tone={tone} />
          </small>
        ))}
      </div>
    </li>
  );
}
