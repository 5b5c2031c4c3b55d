import { scanEvents, START } from '../../journal/segments';
import { statsOf, type Stats } from '../../review/stats';
import { Tally } from '../../review/stats-tally';
import type { Project } from '../project';

/** The figures of the whole journal. */
export async function stats(project: Project): Promise<Stats> {
  return statsOf(await tallyOf(project));
}

export async function tallyOf({ repository }: Project): Promise<Tally> {
  const tally = new Tally();
  await scanEvents(repository.stateDir, START, tally.add);
  return tally;
}
