import { cutToFailures } from '../../context/output';
import type { Feedback, Reason } from '../../journal/records';
import { fenced } from '../../memory/inert';
import type { Section } from './briefing';

/** Shared among the reasons of one rejection. */
const DETAIL_CHARS = 8000;
const MAX_REASONS = 20;

/** What a person said stands for good. Of what Reins said, only the latest is shown in full. */
export function feedbackSections(feedback: readonly Feedback[]): Section[] {
  const fromPerson = feedback.flatMap((each) =>
    each.kind === 'answer'
      ? `Q: ${each.question}\nA: ${each.answer}`
      : each.reasons.filter(isPersonal).map((reason) => `Sent back: ${describeReason(reason)}`),
  );
  const rejections = feedback.flatMap((each) =>
    each.kind === 'rejection' ? [each.reasons.filter((reason) => !isPersonal(reason)).slice(0, MAX_REASONS)] : [],
  );
  const latest = rejections.pop() ?? [];
  const earlier = new Set(rejections.flat().map((reason) => describeReason(reason, 0)));
  const detailChars = Math.floor(DETAIL_CHARS / Math.max(1, latest.filter(({ detail }) => detail).length));

  return [
    { title: 'Earlier rejections: do not repeat them', text: [...earlier].slice(-MAX_REASONS).join('\n') },
    { title: 'Rejected: fix these', text: latest.map((reason) => describeReason(reason, detailChars)).join('\n') },
    { title: 'From the user, which overrides the task', text: fromPerson.join('\n\n') },
  ].filter(({ text }) => text);
}

/** The part of the feedback that came from a person. */
export function personalFeedback(feedback: readonly Feedback[]): Feedback[] {
  return feedback.map((each) =>
    each.kind === 'answer' ? each : { ...each, reasons: each.reasons.filter(isPersonal) },
  );
}

/** What a person said of the task, with the questions that they answered. */
export function personalWords(feedback: readonly Feedback[]): string[] {
  return personalFeedback(feedback).flatMap((each) =>
    each.kind === 'answer' ? [each.question, each.answer] : each.reasons.map(({ message }) => message.en),
  );
}

export function describeReason({ rule, file, line, message, detail }: Reason, detailChars = DETAIL_CHARS): string {
  const place = file ? ` ${file}${line ? `:${line}` : ''}` : '';
  const heading = rule === 'sent-back' ? message.en : `- [${rule}]${place} ${message.en}`;
  return detail && detailChars > 0 ? `${heading}\n${fenced(cutToFailures(detail, detailChars))}` : heading;
}

function isPersonal({ rule }: Reason): boolean {
  return rule === 'sent-back';
}
