import type { Command } from 'commander';
import { openProject } from '../../engine/project';
import { markShown } from '../../engine/review/last-look';
import { review } from '../../engine/review/review';
import { reviewLines } from '../review-lines';
import { host, print, say, type OutputOptions } from '../terminal';

export function define(command: Command): void {
  command
    .description(
      say('what waits for you, and what happened since you last looked', '等你处理的事，以及上次查看之后发生的事'),
    )
    .option('--date <day>', say('what happened on this day instead, as YYYY-MM-DD', '改为查看某一天，格式 YYYY-MM-DD'))
    .action(async (options: OutputOptions & { date?: string }) => {
      const project = await openProject(host);
      const shown = await review(project, { date: options.date });
      const waiting = shown.waiting.filter(({ kind }) => kind !== 'foreign');
      const runningElsewhere = shown.waiting.filter(({ kind }) => kind === 'foreign');
      print(options, { ...shown, waiting, runningElsewhere }, () => reviewLines(shown));
      // A script that polls must not use up the morning's review.
      if (!options.json && options.date === undefined) await markShown(project, shown);
    });
}
