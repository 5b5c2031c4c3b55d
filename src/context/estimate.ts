// How signals add up to the chance that a task changes a file.
import { phrase, type Phrase } from '../i18n/phrase';
import type { CodeIndex } from './code-index';
import { noSignal, type Signal } from './signals';
import { hasWords } from './task-words';

interface Weighed {
  readonly signal: Signal;
  readonly weight: number;
  readonly why?: Phrase;
  /** It holds whatever the task, and so is never a strong reason. */
  readonly isWeak?: boolean;
}

export const IMPORTED = phrase('imported by a likely file', '被相关文件导入');
export const IN_TEXT = hasWords([]);
const LATELY = phrase('changed lately', '最近改动过');
const IN_PATH = phrase("its path has the task's words", '路径含有任务中的词');

/**
 * How much each signal adds to a file's log-odds. One with no `why` is no reason to show a file by itself.
 * The last three are set by judgement; the rest were fitted to public histories, as docs/memory.md tells.
 */
const SIGNALS = {
  text: { weight: 1.2, why: IN_TEXT },
  passage: { weight: 2.1, why: IN_TEXT },
  phrases: { weight: 1.6, why: phrase('has a phrase of the task', '含有任务中的短语') },
  usesIdentifier: { weight: 1.1, why: phrase('uses an identifier that the task names', '用到了任务中的标识符') },
  declared: { weight: 0.4, why: phrase('declares what the task speaks of', '声明了任务提到的内容') },
  declaresIdentifier: {
    weight: 1.1,
    why: phrase('declares an identifier that the task names', '声明了任务中的标识符'),
  },
  path: { weight: 0.9, why: IN_PATH },
  folder: { weight: 0.8, why: IN_PATH },
  name: { weight: 0.7, why: IN_PATH },
  scope: { weight: 2.1, why: IN_PATH },
  commits: { weight: 1.9, why: phrase('changed by similar commits', '相似的提交改过它') },
  folderCommits: { weight: 0.7 },
  recent: { weight: 0.8, why: LATELY, isWeak: true },
  latest: { weight: 1.7, why: LATELY, isWeak: true },
  folderRecent: { weight: 0.5 },
  folderSize: { weight: -0.4 },
  test: { weight: -2 },
  other: { weight: -2.4 },
  imported: { weight: 0.5, why: IMPORTED },
  importer: { weight: 0.4, why: phrase('imports a likely file', '导入了相关文件') },
  changedWith: { weight: 3.5, why: phrase('has changed together with a likely file', '曾与相关文件一起修改') },
  module: { weight: 2, why: phrase("in the task's module", '属于任务的模块') },
  noted: { weight: 2, why: phrase('named by a note on this subject', '相关笔记提到了它') },
  dependency: { weight: 3, why: phrase('changed by a task that this one builds on', '前置任务改过它') },
} satisfies Record<string, Omit<Weighed, 'signal'>>;

type SignalName = keyof typeof SIGNALS;

const [NONE, WEAK, STRONG] = [0, 1, 2];
/** From these amounts on, a signal is a reason. */
const LEAST = { weak: 0.02, strong: 0.2 };
/** With strong reasons for so many files a context is full anyway, and a likelier file with a weak one is no padding. */
const CROWD = 30;

/** What some signals say of every file. It never changes: more signals make a new one. */
export class Estimate {
  private constructor(
    private readonly index: CodeIndex,
    private readonly signals: readonly Weighed[],
    private readonly logOdds: Float64Array,
    /** For each file, the grade of its best reason. */
    private readonly grades: Uint8Array,
  ) {}

  static blank(index: CodeIndex): Estimate {
    return new Estimate(index, [], noSignal(index), new Uint8Array(index.paths.length));
  }

  with(more: Partial<Record<SignalName, Signal>>): Estimate {
    const added = Object.entries(more).map(([name, signal]): Weighed => ({ ...SIGNALS[name as SignalName], signal }));
    const [logOdds, grades] = [this.logOdds.slice(), this.grades.slice()];
    for (const weighed of added) {
      const { signal, weight } = weighed;
      for (let file = 0; file < signal.length; file++) {
        if (signal[file] === 0) continue;
        logOdds[file] = (logOdds[file] as number) + weight * (signal[file] as number);
        grades[file] = Math.max(grades[file] as number, gradeOf(weighed, file));
      }
    }
    return new Estimate(this.index, [...this.signals, ...added], logOdds, grades);
  }

  /** A softmax over the files for which there is reason enough. */
  shares(): Float64Array {
    const { index, grades, logOdds } = this;
    let crowd = 0;
    for (let file = 0; file < grades.length && crowd < CROWD; file++) {
      if (grades[file] === STRONG && index.isFit(file)) crowd++;
    }
    const enough = crowd < CROWD ? STRONG : WEAK;
    const shares = noSignal(index);
    let total = 0;
    for (let file = 0; file < shares.length; file++) {
      if ((grades[file] as number) < enough || !index.isFit(file)) continue;
      total += shares[file] = Math.exp(logOdds[file] as number);
    }
    if (total > 0) for (let file = 0; file < shares.length; file++) shares[file] = (shares[file] as number) / total;
    return shares;
  }

  /** Of its reasons of the best grade, the one that adds most. */
  strongestReason(file: number): Phrase | undefined {
    if (this.grades[file] === NONE) return undefined;
    const reasons = this.signals
      .filter((weighed) => gradeOf(weighed, file) === this.grades[file])
      .flatMap(({ signal, weight, why }) => (why ? { why, strength: weight * (signal[file] as number) } : []));
    return reasons.reduce((a, b) => (b.strength > a.strength ? b : a)).why;
  }
}

function gradeOf({ signal, why, isWeak }: Weighed, file: number): number {
  const amount = signal[file] as number;
  if (!why || amount < LEAST.weak) return NONE;
  return isWeak || amount < LEAST.strong ? WEAK : STRONG;
}
