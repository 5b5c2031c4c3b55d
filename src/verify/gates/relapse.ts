import { phrase } from '../../i18n/phrase';
import { isRed, type GateReport } from './gate-run';
import { listed } from './reasons';

/** A known failure is accepted only until it has been fixed. */
export function withoutRelapse(report: GateReport, before: readonly GateReport[]): GateReport {
  const fixed = before.find(({ name }) => name === report.name)?.known?.passing ?? [];
  const relapsed = report.known?.failing.filter((test) => fixed.includes(test)) ?? [];
  if (relapsed.length === 0 || isRed(report)) return report;
  const { en, zh } = listed(relapsed);
  const problem = phrase(
    `${en} passed before this change, and fails with it.`,
    `${zh}在这次改动之前通过，现在却失败了。`,
  );
  return { ...report, outcome: 'failed', problem };
}
