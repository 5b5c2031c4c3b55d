import { readFile, stat } from 'node:fs/promises';
import path from 'node:path';
import { unlessMissing } from '../../common/missing';
import { cutToFailures } from '../../context/output';
import { phrase } from '../../i18n/phrase';
import type { DeviceSettings } from '../../settings/device';
import { withScratchFolder } from '../../workspace/scratch';
import type { AgentRequest, AgentResult } from '../agent';
import type { Driver, Readiness } from '../back-end';
import { badReport, crashed, noReport, type Stop } from '../failures';
import { causeInWords, faultOf } from '../faults';
import { NO_USAGE } from '../prices';
import { checkReportText, reportSchema } from '../report';
import { transcribe } from '../transcript';
import { briefing } from './briefing';
import { supervise, type Exit } from './supervise';

const LARGEST_REPORT_BYTES = 1e6;
const DETAIL_CHARS = 2000;
/** A program's last words say why it ended. Earlier ones may be about the task. */
const LAST_LINES = 6;
/** What a shell exits with when it cannot start a program: not executable, not found, and the same on Windows. */
const NOT_STARTED = [126, 127, 9009];

/** Any program that reads a prompt on stdin and writes a report to a file. */
export const command: Driver = {
  probe: (device) => Promise.resolve(readiness(device)),

  run: (request, { device, model }) =>
    withScratchFolder(async (folder) => {
      const file = path.join(folder, 'report.json');
      const howToReport = `End by writing your report to the file that $REINS_REPORT names, as JSON of this schema:`;
      const input = briefing(request, `${howToReport}\n${JSON.stringify(reportSchema(request.report))}`);
      const told = { REINS_ROLE: request.role, REINS_TASK: request.taskId, REINS_TIER: request.tier };
      const ending = await supervise(request, {
        backEnd: 'command',
        command: device.agentCommand ?? '',
        env: { ...device.env, ...told, REINS_MODEL: model, REINS_REPORT: file },
        input,
        onLine: (line) => void transcribe(request, line),
      });
      const call = { backEnd: 'command', model: model ?? 'command', billing: 'unmetered', costUsd: 0 } as const;
      request.emit({ type: 'call', call: { ...call, usage: NO_USAGE } });
      return ending.kind === 'exited' ? conclude(request, ending, file, input) : ending;
    }),
};

function readiness({ agentCommand }: DeviceSettings): Readiness {
  const billing = 'unmetered';
  if (agentCommand?.trim()) {
    const message = phrase(
      'Your own command. It runs outside the sandbox, and Reins cannot see what it spends.',
      '你自己的命令。它在沙箱之外运行，Reins 看不到它的花费。',
    );
    return { billing, state: 'ok', message };
  }
  const message = phrase('The command back end has no command.', 'command 后端还没有设置命令。');
  return {
    billing,
    state: 'failed',
    message,
    cure: phrase('Set REINS_AGENT_COMMAND.', '请设置 REINS_AGENT_COMMAND。'),
  };
}

async function conclude<Report>(
  request: AgentRequest<Report>,
  exit: Exit,
  file: string,
  prompt: string,
): Promise<AgentResult<Report>> {
  const entry = await unlessMissing(stat(file));
  if (entry && (!entry.isFile() || entry.size > LARGEST_REPORT_BYTES)) return badReport('it is not a file under 1 MB');
  const checked = entry && checkReportText(request.report, await readFile(file, 'utf8'));
  if (checked?.kind === 'reported' && exit.exitCode === 0) return checked;

  const fault = faultIn(exit, prompt);
  if (fault) return fault;
  const detail = cutToFailures(exit.output, DETAIL_CHARS);
  if (exit.exitCode !== 0) return crashed(exit.exitCode, detail);
  return checked?.kind === 'invalid' ? badReport(checked.problem) : noReport(detail);
}

function faultIn({ exitCode, output }: Exit, prompt: string): Stop | undefined {
  const lines = output.trim().split('\n').slice(-LAST_LINES);
  // Some programs echo their prompt, and a task may well be about rate limits.
  const ownLines = lines.filter((line) => !prompt.includes(line.trim()));
  if (NOT_STARTED.includes(exitCode ?? 0)) return faultOf('command', 'setup', ownLines.join('\n'));
  const start = ownLines.findIndex(causeInWords);
  const said = start < 0 ? '' : ownLines.slice(start).join('\n');
  const cause = causeInWords(said);
  return cause && faultOf('command', cause, said);
}
