import path from 'node:path';
import { readState } from '../../journal/checkpoint';
import type { JournalEvent } from '../../journal/events';
import { readEvents } from '../../journal/segments';
import type { JournalState } from '../../journal/state';
import { eventsOfType, inputTokens } from '../../review/period';
import type { TaskEvidence } from '../../review/review';
import { summaryNotePath } from '../../review/summary-note';
import { waitOfRecord } from '../../review/waiting';
import { maskSecretsIn } from '../../syntax/secrets';
import { secretsAround } from '../../workspace/change-secrets';
import { describeChange, diffOf } from '../../workspace/changes';
import { exists } from '../../workspace/exists';
import type { Repository } from '../../workspace/repository';
import { openLedger } from '../ledger/file';
import { requireTask } from '../ledger/require-task';
import { proposalEvidence } from '../measure/proposals';
import type { Project } from '../project';
import { readProgress } from '../task-store';

/** All that is known of a task's work, with secrets masked. */
export async function taskEvidence(project: Project, name: string): Promise<TaskEvidence> {
  const ofProposal = await proposalEvidence(project, name);
  if (ofProposal) return maskSecretsIn(ofProposal);

  const { repository, docs } = project;
  const state = await readState(repository.stateDir);
  const isKnown = state.open.has(name) || state.finished.has(name);
  const id = isKnown ? name : requireTask(await openLedger(project).read(), name).id;
  const [record, finished] = [state.open.get(id), state.finished.get(id)];
  const progress = await readProgress(repository, id);

  const events = await eventsOf(repository, id, state);
  const change = finished?.commit
    ? await describeChange(repository, `${finished.commit}~1`, finished.commit)
    : progress?.change;

  const evidence: TaskEvidence = {
    id,
    summary: progress?.summary,
    reasons: (record && waitOfRecord(record)?.reasons) ?? [],
    diff: change && (await diffOf(repository, change)),
    evidence: progress?.evidence,
    files: progress?.files ?? {},
    contexts: eventsOfType(events, 'stage-started').map(({ stage, context }) => ({
      skill: stage.skill,
      items: context,
    })),
    tokenCurve: eventsOfType(events, 'call').map(({ call }) => inputTokens(call.usage)),
    summaryNote: (await exists(path.join(docs, summaryNotePath(id)))) ? summaryNotePath(id) : undefined,
  };
  return maskSecretsIn(evidence, change && (await secretsAround(repository, change)));
}

/** Reads only the days on which the task was worked. */
async function eventsOf({ stateDir }: Repository, id: string, state: JournalState): Promise<JournalEvent[]> {
  const [record, finished] = [state.open.get(id), state.finished.get(id)];
  const firstAt = (record ?? finished)?.firstAt;
  if (!firstAt) return [];
  const lastAt = record?.phase.kind === 'working' ? undefined : (record?.since ?? finished?.at);
  const events = await readEvents(stateDir, Date.parse(firstAt), lastAt ? Date.parse(lastAt) : Infinity);
  return events.filter((event) => 'task' in event && event.task === id);
}
