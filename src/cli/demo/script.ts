// What stands in for the model in the demo. Everything that happens to its work is real.
import files from '#embedded/demo';
import type { Script, ScriptedReply } from '../../agents/scripted-model';
import { phrase, type Language } from '../../i18n/phrase';
import type { ReportedDecision, ReportedPitfall } from '../../journal/records';
import { delay } from '../../workspace/clock';

type ToolUse = NonNullable<ScriptedReply['tools']>[number];
type Say = (en: string, zh: string) => string;

interface Work {
  readonly edits: ToolUse[];
  readonly report: object;
}

/** Long enough for a person to follow the run. */
const THINKING_MS = 250;

export function demoScript(language: Language): Script {
  const say: Say = (en, zh) => phrase(en, zh)[language];
  return async ({ role, task, turn, conversation }) => {
    await delay(THINKING_MS);
    if (role === 'evaluator') return { tools: [{ name: 'finish', input: { findings: [], verdict: 'pass' } }] };
    const { edits, report } = work(task, conversation, say);
    return { tools: turn === 0 ? edits : [{ name: 'finish', input: { status: 'done', ...report } }] };
  };
}

function work(task: string, attempt: number, say: Say): Work {
  const summarised = (name: string, en: string, zh: string): Work => ({
    edits: withTest(name),
    report: { summary: say(en, zh) },
  });
  if (task === 'T2') {
    const summary = say('Added formatMoney, which takes cents.', '新增 formatMoney，参数以分为单位。');
    return { edits: withTest('money'), report: { summary, decisions: [centsDecision(say)] } };
  }
  if (task === 'T3' && attempt === 1)
    return summarised('shares', 'Added shares. All tests pass.', '新增 shares，测试全部通过。');
  if (task === 'T3') {
    const fix = {
      path: 'src/shares.js',
      old: '() => each)',
      new: '(_, index) => each + (index < cents % people ? 1 : 0))',
    };
    const summary = say(
      'Added shares. The first people each take one spare cent.',
      '新增 shares，余下的零头由排在前面的人各担一分。',
    );
    return { edits: [{ name: 'edit', input: fix }], report: { summary, pitfalls: [remainderPitfall(say)] } };
  }
  if (task === 'T4')
    return summarised('receipt', 'Added receipt, with a line for each person.', '新增 receipt，每人一行。');
  return summarised(
    'share-link',
    'Added shareLink, signed with HMAC-SHA256.',
    '新增 shareLink，使用 HMAC-SHA256 签名。',
  );
}

function withTest(name: string): ToolUse[] {
  return [
    { name: 'write', input: { path: `src/${name}.js`, text: files[`work/${name}.js`] } },
    { name: 'write', input: { path: `test/${name}.test.js`, text: files[`work/${name}.test.js`] } },
  ];
}

function centsDecision(say: Say): ReportedDecision {
  return {
    title: say('Keep money as whole cents', '金额一律用整数的分表示'),
    context: say(
      'Sums of binary fractions drift: 0.1 + 0.2 is not 0.3.',
      '二进制小数相加会有误差：0.1 + 0.2 不等于 0.3。',
    ),
    decision: say(
      'Amounts are integers of cents, and become decimals only to be shown.',
      '金额用整数的分保存，只在显示时转成小数。',
    ),
    consequences: say(
      'Sums are exact. Every division must place its remainder.',
      '求和是精确的；每次除法都要处理余数。',
    ),
  };
}

function remainderPitfall(say: Say): ReportedPitfall {
  return {
    title: say('Dividing a bill loses cents', '分摊账单时会丢掉零头'),
    symptom: say('Three shares of 1000 add up to 999.', '1000 分成三份，加起来只有 999。'),
    cause: say('Each share was rounded down, and the remainder dropped.', '每份都向下取整，余数被丢掉了。'),
    fix: say('Hand the remainder out, one cent to a person.', '把余数按每人一分分出去。'),
    files: ['src/shares.js'],
  };
}
