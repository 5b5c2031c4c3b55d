import type { VNode } from 'preact';
import { duration } from '../../i18n/format';
import { phrase, type Phrase } from '../../i18n/phrase';
import type { Evaluation, EvaluatorFinding, GateResult, Reason } from '../../journal/records';
import { Badge, Icon, Output, Prose, type Tone } from '../ui/parts';
import { say } from '../ui/words';

const OUTCOMES: Record<GateResult['outcome'], { icon: string; tone: Tone; word: Phrase }> = {
  passed: { icon: 'check', tone: 'good', word: phrase('passed', '通过') },
  failed: { icon: 'x', tone: 'bad', word: phrase('failed', '未通过') },
  flaky: { icon: 'triangle-alert', tone: 'warning', word: phrase('flaky', '时好时坏') },
  'timed-out': { icon: 'clock', tone: 'bad', word: phrase('timed out', '超时') },
  skipped: { icon: 'minus', tone: 'quiet', word: phrase('skipped', '已跳过') },
};

export function Reasons({ reasons }: { reasons: readonly Reason[] }): VNode {
  return (
    <ul class="reins-reasons">
      {reasons.map((reason, index) => (
        <li key={index}>
          <Prose text={say(reason.message)} />
          {reason.file && <Location file={reason.file} line={reason.line} rule={reason.rule} />}
          <Output text={reason.detail} />
        </li>
      ))}
    </ul>
  );
}

export function Gates({ gates }: { gates: readonly GateResult[] }): VNode {
  return (
    <ul class="reins-checks">
      {gates.map((gate) => (
        <li key={gate.name}>
          <Icon name={OUTCOMES[gate.outcome].icon} tone={OUTCOMES[gate.outcome].tone} />
          <div>
            <strong>{gate.name}</strong> <span class="reins-muted">{gateFacts(gate).join(' · ')}</span>
            <Output text={gate.output} />
          </div>
        </li>
      ))}
    </ul>
  );
}

export function EvaluatorReport({ evaluation }: { evaluation: Evaluation }): VNode {
  const { verdict, findings, scores = {}, criteria = [] } = evaluation;
  const outcome = OUTCOMES[verdict === 'pass' ? 'passed' : 'failed'];
  const facts = [say(outcome.word), ...Object.entries(scores).map(([name, score]) => `${name} ${score}`)];
  return (
    <ul class="reins-checks">
      <li>
        <Icon name={outcome.icon} tone={outcome.tone} />
        <div>
          <strong>{say('Evaluator', '评估者')}</strong> <span class="reins-muted">{facts.join(' · ')}</span>
          {findings.map((finding, index) => (
            <Remark key={index} finding={finding} />
          ))}
        </div>
      </li>
      {criteria.map(({ criterion, met, evidence }) => (
        <li key={criterion}>
          <Icon name={met ? 'check' : 'x'} tone={met ? 'good' : 'bad'} />
          <div>
            {criterion}{' '}
            <span class="reins-muted">{met ? evidence : say(`Not met. ${evidence}`, `未满足。${evidence}`)}</span>
          </div>
        </li>
      ))}
    </ul>
  );
}

export function toneOfRemark({ severity, founded }: EvaluatorFinding): Tone {
  if (!founded) return 'quiet';
  return severity === 'P0' || severity === 'P1' ? 'bad' : 'info';
}

function Remark({ finding }: { finding: EvaluatorFinding }): VNode {
  return (
    <div class="reins-remark">
      <p class="reins-prose">
        <Badge tone={toneOfRemark(finding)}>{finding.severity}</Badge> <Prose text={finding.problem} />{' '}
        <span class="reins-muted">
          <Prose text={finding.fix} />
        </span>
      </p>
      <Location
        file={finding.file}
        line={finding.line}
        rule={finding.founded ? undefined : say('unfounded: the quoted line is not there', '无依据：引用的代码不存在')}
      />
    </div>
  );
}

function Location({ file, line, rule }: { file: string; line?: number; rule?: string }): VNode {
  return (
    <p class="reins-path reins-muted">
      {line ? `${file}:${line}` : file}
      {rule && ` · ${rule}`}
    </p>
  );
}

function gateFacts({ outcome, durationMs, tests, coverage }: GateResult): string[] {
  const facts = [say(OUTCOMES[outcome].word)];
  if (outcome !== 'skipped') facts.push(duration(durationMs));
  if (tests) facts.push(say(`${tests.run} tests`, `${tests.run} 个测试`));
  if (coverage) {
    const share = `${coverage.covered}/${coverage.total}`;
    facts.push(say(`${share} changed lines covered`, `改动行覆盖 ${share}`));
  }
  return facts;
}
