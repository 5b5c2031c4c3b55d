// What went wrong on the way, as pitfalls for the next agent. Pure.
import { AGENT_FAILURES } from '../../agents/failures';
import { cutToFailures } from '../../context/output';
import { phrase, type Language } from '../../i18n/phrase';
import type { Reason, ReportedPitfall } from '../../journal/records';
import type { TaskRecord } from '../../journal/state';

export const SENT_BACK = 'sent-back';

/** These say something of the night, and nothing of the code. */
const CIRCUMSTANTIAL: readonly string[] = ['conflict', 'time-limit', 'empty-change', ...AGENT_FAILURES];
const SYMPTOM_CHARS = 600;
const TITLE_CHARS = 70;
/** How an evaluator's finding begins. Like a person's note, it is specific enough to be a title by itself. */
const SEVERITY = /^P\d(: |：)/;

interface Outcome {
  readonly title: string;
  readonly summary: string;
  readonly files: readonly string[];
  /** Whether the agent has written the lesson down itself. */
  readonly hasPitfalls: boolean;
}

/** For a task that has landed: each reason that a person sent it back for, and the last failure that a retry fixed. */
export function lessonsOf({ id, feedback }: TaskRecord, outcome: Outcome, language: Language): ReportedPitfall[] {
  const reasons = feedback.flatMap((item) => (item.kind === 'rejection' ? item.reasons.slice(0, 1) : []));
  const fixed = reasons.findLast(({ rule }) => rule !== SENT_BACK && !CIRCUMSTANTIAL.includes(rule));
  const told = reasons.filter(({ rule }) => rule === SENT_BACK);
  return [...told, ...(fixed && !outcome.hasPitfalls ? [fixed] : [])].map((reason) =>
    lesson(id, reason, outcome, language),
  );
}

function lesson(id: string, reason: Reason, { title, summary, files }: Outcome, language: Language): ReportedPitfall {
  const said = reason.message[language];
  const fromPerson = reason.rule === SENT_BACK;
  const cause = fromPerson
    ? phrase(`A person sent ${id} back for this.`, `${id} 因此被人工退回。`)
    : phrase(
        `An attempt at ${id} was rejected by the rule ${reason.rule}.`,
        `${id} 的一次尝试被规则 ${reason.rule} 退回。`,
      );
  return {
    title: headline(fromPerson || SEVERITY.test(said) ? said.replace(SEVERITY, '') : `${title}: ${said}`),
    symptom: [said, reason.detail && `\`\`\`\n${cutToFailures(reason.detail, SYMPTOM_CHARS)}\n\`\`\``]
      .filter(Boolean)
      .join('\n\n'),
    cause: cause[language],
    fix: summary,
    files: reason.file ? [reason.file] : files,
  };
}

/** The first sentence or, if that is long, its first whole words. */
function headline(text: string): string {
  const [sentence = ''] = text.split(/\n|。|\.(?: |$)/);
  const letters = [...sentence];
  if (letters.length <= TITLE_CHARS) return sentence;
  const start = letters.slice(0, TITLE_CHARS).join('');
  return `${start.replace(/[ ,;:]+\w*$/, '')}…`;
}
