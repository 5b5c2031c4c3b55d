import { phrase } from '../../../i18n/phrase';
import type { Rule } from '../rule';

export const emptyChange: Rule = {
  name: 'empty-change',
  verdict: 'reject',
  find({ files }) {
    const message = phrase(
      'Nothing was changed. Do the work, or say why there is none to do.',
      '没有任何改动。请完成任务，或说明为什么无需改动。',
    );
    return files.length === 0 ? [{ file: '.', line: 1, message }] : [];
  },
};
