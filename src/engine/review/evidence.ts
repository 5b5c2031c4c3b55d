import { access } from 'node:fs/promises';
import path from 'node:path';
import { mapTexts } from '../../common/map-texts';
import { readState } from '../../journal/checkpoint';
import { readEvents } from '../../journal/segments';
import { eventsOfType, inputTokens } from '../../review/period';
import type { TaskEvidence } from '../../review/review';
import { summaryNotePath } from '../../review/summary-note';
import { waitOfRecord } from '../../review/waiting';
import { maskSecrets } from '../../syntax/secrets';
import { diffOf } from '../../workspace/changes';
import { openLedger } from '../ledger/file';
import { requireTask } from '../ledger/require-task';
import { proposalEvidence } from '../measure/proposals';
import type { Project } from '../project';
import { readProgress } from '../task-store';

/** All that is known of a task's work, with secrets masked. */
export async function taskEvidence(project: Project, name: string): Promise<TaskEvidence> {
  const ofProposal = await proposalEvidence(project, name);
  if (ofProposal) return mapTexts(ofProposal, maskSecrets);

  const { repository, docs } = project;
  const state = await readState(repository.stateDir);
  const isKnown = state.open.has(name) || state.finished.has(name);
  const id = isKnown ? name : requireTask(await openLedger(project).read(), name).id;
  const [record, finished] = [state.open.get(id), state.finished.get(id)];
  const progress = await readProgress(repository, id);

  const firstAt = (record ?? finished)?.firstAt;
  const lastMs = finished
    ? Date.parse(finished.at)
    : record?.phase.kind === 'working'
      ? Infinity
      : Date.parse(record?.since ?? '');
  const all = firstAt ? await readEvents(repository.stateDir, Date.parse(firstAt), lastMs) : [];
  const events = all.filter((event) => 'task' in event && event.task === id);
  const change = finished?.commit ? { base: `${finished.commit}~1`, commit: finished.commit } : progress?.change;
  const hasNote = await access(path.join(docs, summaryNotePath(id))).then(
    () => true,
    () => false,
  );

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
    summaryNote: hasNote ? summaryNotePath(id) : undefined,
  };
  return mapTexts(evidence, maskSecrets);
}
