import { oneLine } from '../i18n/text';

export const TASK_TRAILER = 'Reins-Task';
const REVERT_TRAILER = 'Reins-Revert';
const SUBJECT_LENGTH = 72;

export function landingMessage(id: string, title: string, summary: string): string {
  return commitMessage(title, summary, `${TASK_TRAILER}: ${oneLine(id)}`);
}

export function revertMessage(id: string, title: string, commit: string): string {
  return commitMessage(`Revert "${title}"`, `This reverts commit ${commit}.`, `${REVERT_TRAILER}: ${oneLine(id)}`);
}

function commitMessage(title: string, body: string, trailer: string): string {
  const letters = [...oneLine(title)];
  const subject = letters.length > SUBJECT_LENGTH ? [...letters.slice(0, SUBJECT_LENGTH - 1), '…'] : letters;
  // The body is an agent's text: it must not pass for one of our trailers, or hide the real one behind a divider.
  const text = body
    .replace(/[^\P{Cc}\n\t]/gu, '')
    .replace(/^(\s*Reins-\w+):/gim, '$1 -')
    .replace(/^(?:---|. -+ >8 )/gm, ' $&')
    .trim();
  return `${[subject.join(''), text, trailer].filter(Boolean).join('\n\n')}\n`;
}
