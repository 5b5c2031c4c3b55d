import path from 'node:path';
import { InputError } from '../../i18n/errors';
import { phrase, type Phrase } from '../../i18n/phrase';
import { oneLine } from '../../i18n/text';
import { inertLine } from '../../memory/inert';
import { ratio } from '../../review/stats';
import { readJson, writeWhole } from '../files';
import type { Host } from '../host';
import type { Project } from '../project';
import { reportOf } from '../skill-report';
import { addExamples } from './amendments';
import { builtInCases, exampleMark, ownCases, type Case } from './cases';
import { inLab, measureEach, type LabOptions } from './lab';
import { requireReady } from './scratch';

export const CATCH_RATE_AIM = 0.9;
/** Every example is sent with every evaluation. */
const EXAMPLE_CHARS = 300;

export interface CalibrateOptions extends LabOptions {
  readonly only?: Case['source'];
  onReplay?(replay: Replay, planned: number): void;
}

export interface Replay extends Omit<Case, 'replay'> {
  /** What a run would have made of the evaluator's report. `none` where it gave no valid one. */
  readonly verdict: 'pass' | 'reject' | 'none';
  /** The evaluator's first objection, or why it has no verdict. */
  readonly said?: Phrase;
}

export interface Agreement {
  readonly faulty: number;
  readonly caught: number;
  readonly sound: number;
  readonly falseAlarms: number;
  readonly catchRate: number | null;
  readonly falseAlarmRate: number | null;
}

export interface Calibration extends Agreement {
  readonly builtIn: Agreement;
  readonly yours: Agreement;
  readonly disagreements: readonly Replay[];
  readonly costUsd: number;
  readonly stopped?: Phrase;
}

/** Replays the evaluator on changes whose right verdict is known. */
export function calibrate(host: Host, options: CalibrateOptions): Promise<Calibration> {
  return inLab(host, options, async (lab) => {
    const all = [...builtInCases(lab), ...(await ownCases(lab))];
    const cases = all.filter(({ source }) => source === (options.only ?? source));
    if (cases.length === 0) throw noCases();
    await requireReady(lab);
    const { results, stopped } = await measureEach(lab, cases, async (each) => {
      const replay = await replayed(each);
      options.onReplay?.(replay, cases.length);
      return replay;
    });
    const disagreements = results.filter(({ verdict, expected }) => verdict !== expected);
    if (lab.home && results.length > 0) await writeWhole(lastFile(lab.home.project), JSON.stringify(disagreements));
    return {
      ...agreementOf(results),
      builtIn: agreementOf(results.filter(({ source }) => source === 'built-in')),
      yours: agreementOf(results.filter(({ source }) => source === 'yours')),
      disagreements,
      costUsd: lab.control.spentUsd,
      stopped,
    };
  });
}

/** Adds disagreements of the last calibration to the rubric's examples: those named, or all. Gives the ids of the new ones. */
export async function adoptDisagreements(project: Project, ids: readonly string[]): Promise<string[]> {
  const last = ((await readJson<Replay[]>(lastFile(project))) ?? []).filter(({ verdict }) => verdict !== 'none');
  const unknown = ids.find((id) => !last.some((replay) => replay.id === id));
  if (unknown !== undefined) {
    throw new InputError(
      phrase(`The last calibration did not disagree on "${unknown}".`, `上次校准在“${unknown}”上没有分歧。`),
      phrase('Name a case as "reins calibrate" printed it.', '请按 "reins calibrate" 输出的名称指定用例。'),
    );
  }
  const chosen = last.filter(({ id }) => ids.length === 0 || ids.includes(id));
  const added = await addExamples(
    project,
    new Map(chosen.map((replay) => [exampleMark(replay.id), exampleOf(replay)])),
  );
  return chosen.map(({ id }) => id).filter((id) => added.includes(exampleMark(id)));
}

function noCases(): InputError {
  return new InputError(
    phrase('You have not approved, sent back or reverted a change here yet.', '你还没有在这里批准、退回或撤销过改动。'),
    phrase('Leave out --only to use the built-in cases.', '去掉 --only 即可使用内置用例。'),
  );
}

async function replayed({ replay, ...known }: Case): Promise<Replay> {
  const result = await replay();
  if (result.kind === 'failed') return { ...known, verdict: 'none', said: result.reason.message };
  const objection = reportOf(result).find(({ verdict }) => verdict === 'reject');
  return { ...known, verdict: objection ? 'reject' : 'pass', said: objection?.message };
}

/** With no verdict, a faulty change is not caught, and a sound one is sent back all the same. */
function agreementOf(replays: readonly Replay[]): Agreement {
  const faulty = replays.filter(({ expected }) => expected === 'reject');
  const sound = replays.filter(({ expected }) => expected === 'pass');
  const caught = faulty.filter(({ verdict }) => verdict === 'reject').length;
  const falseAlarms = sound.filter(({ verdict }) => verdict !== 'pass').length;
  return {
    faulty: faulty.length,
    caught,
    sound: sound.length,
    falseAlarms,
    catchRate: ratio(caught, faulty.length),
    falseAlarmRate: ratio(falseAlarms, sound.length),
  };
}

function exampleOf({ title, expected, why = '', said }: Replay): string {
  const lesson = expected === 'reject' ? `should have failed. ${why}` : `should have passed, in spite of: ${said?.en}`;
  return inertLine(oneLine(`A change for "${title}" ${lesson}`).slice(0, EXAMPLE_CHARS));
}

function lastFile({ repository }: Project): string {
  return path.join(repository.stateDir, 'disagreements.json');
}
