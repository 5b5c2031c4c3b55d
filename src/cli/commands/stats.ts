import type { Command } from 'commander';
import { stats } from '../../engine/measure/stats';
import { openProject } from '../../engine/project';
import { dollars, duration, orDash, percent, tokens } from '../../i18n/format';
import { PURPOSE_NAMES, PURPOSES, sum, type Breakdown, type Stats } from '../../review/stats';
import { tableLines } from '../table';
import { host, print, say, type OutputOptions } from '../terminal';

export function define(command: Command): void {
  command
    .description(say('how well each skill, model and module does, and at what cost', '各技能、模型和模块的效果与花费'))
    .action(async (options: OutputOptions) => {
      const figures = await stats(await openProject(host));
      print(options, figures, () => statsLines(figures));
    });
}

function statsLines(figures: Stats): string[] {
  const { tried, landed, costUsd, bySkill, byModel, byModule } = figures;
  const headline = say(
    `Tasks tried: ${tried}. Landed: ${landed}. Spent: ${dollars(costUsd)}.`,
    `尝试 ${tried} 个任务，合入 ${landed} 个，花费 ${dollars(costUsd)}。`,
  );
  if (tried === 0) return [headline];
  const header = [
    '',
    say('covered', '覆盖'),
    say('first pass', '一次通过'),
    say('person', '人工介入'),
    say('$/landed', '每次合入'),
    say('time', '耗时'),
    say('read:write', '读:写'),
    say('cache', '缓存'),
    say('score', '评分'),
  ];
  const all = { ...figures, name: say('All', '全部'), coverage: 1 };
  const groups = [[all], bySkill, byModel, byModule].filter((group) => group.length > 0);
  const rows = groups.flatMap((group) => [...group.map(cellsOf), []]);
  return [headline, '', ...tableLines(header, rows), ...tokenLines(figures)];
}

function cellsOf(row: Breakdown): string[] {
  return [
    row.name,
    ...[row.coverage, row.firstPassRate, row.interventionRate].map(percent),
    orDash(row.costPerLandedUsd, dollars),
    orDash(row.timePerLandedMs, duration),
    `${row.reads}:${row.writes}`,
    orDash(row.cacheHitRate, percent),
    orDash(row.score, (score) => score.toFixed(1)),
  ];
}

function tokenLines({ tokens: spent }: Stats): string[] {
  const total = sum(Object.values(spent));
  if (total === 0) return [say('The back end reported no tokens.', '后端没有报告 token 用量。')];
  const rows = PURPOSES.map((use) => [say(PURPOSE_NAMES[use]), tokens(spent[use]), percent(spent[use] / total)]);
  return tableLines(['Tokens', tokens(total), ''], rows);
}
