import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import type { DeviceSettings, Tier } from '../../settings/device';
import { withScratchFolder } from '../../workspace/scratch';
import type { AgentRequest, AgentResult } from '../agent';
import type { Assignment } from '../back-end';
import { RETRIES } from '../faults';
import { briefing, mayWrite } from '../programs/briefing';
import { raiseFence, type Fence } from '../programs/fence';
import { fileOf } from '../programs/login';
import { supervise } from '../programs/supervise';
import { reportSchema } from '../report';
import { CLAUDE, claudeFolder } from './program';
import { CLAUDE_TOOLS, REPORT_TOOL } from './protocol';
import { ClaudeSession } from './session';

/** Claude Code's names for the newest model of each family. */
const MODELS: Record<Tier, string> = { cheap: 'haiku', mid: 'sonnet', top: 'opus' };

const HEADLESS = ['--print', '--output-format', 'stream-json', '--verbose', '--include-partial-messages'];
/** No settings file is read, so no hook or MCP server runs, and whatever would need asking for is denied. */
const CLOSED = ['--restricted', '--strict-mcp-config', '--disable-slash-commands', '--permission-mode', 'dontAsk'];

export function runClaude<Report>(request: AgentRequest<Report>, assignment: Assignment): Promise<AgentResult<Report>> {
  return withScratchFolder(async (scratch) => {
    const { device, billing, model = MODELS[request.tier] } = assignment;
    const env = CLAUDE.environment(device);
    const fence = await raiseFence(request.worktree, env, assignment, scratch);
    const settingsFile = path.join(scratch, 'settings.json');
    await writeFile(settingsFile, JSON.stringify(settingsOf(request, fence, device)));

    const tools = Object.entries(CLAUDE_TOOLS).flatMap(([name, ours]) => (request.tools.includes(ours) ? name : []));
    const allowanceUsd = request.allowanceUsd();
    const hasBudget = billing === 'api' && allowanceUsd > 0 && allowanceUsd < Infinity;
    const session = new ClaudeSession(request, assignment);
    const ending = await supervise(request, {
      backEnd: 'claude-code',
      command: [
        ...[await fileOf(CLAUDE, env), ...HEADLESS, ...CLOSED, '--no-session-persistence', '--settings', settingsFile],
        ...['--model', model, '--tools', tools.join(','), '--max-turns', String(request.maxTurns)],
        ...(hasBudget ? ['--max-budget-usd', String(allowanceUsd)] : []),
        ...['--json-schema', JSON.stringify(reportSchema(request.report))],
      ],
      env: { ...env, CLAUDE_ENV_FILE: fence.startup, CLAUDE_CODE_MAX_RETRIES: String(RETRIES) },
      input: briefing(request, `End by giving your report to the ${REPORT_TOOL} tool.`),
      onLine: (line) => session.hear(line),
    });
    return session.conclude(ending);
  });
}

function settingsOf(request: AgentRequest<unknown>, fence: Fence, device: DeviceSettings): object {
  const isSandboxed = device.sandbox !== 'off';
  const { worktree, commands, writePaths = ['**'] } = request;
  const edits = mayWrite(request) ? writePaths.map((glob) => `Edit(./${glob})`) : [];
  const runs = commands?.map((prefix) => `Bash(${prefix} *)`) ?? ['Bash'];
  // It refuses to start over a name that no shell could use, such as an exported function's.
  const withheld = fence.withheld.filter((name) => /^[a-z_]\w*$/i.test(name));
  return {
    disableAllHooks: true,
    permissions: { allow: [...edits, ...runs] },
    sandbox: {
      enabled: isSandboxed,
      failIfUnavailable: isSandboxed,
      allowUnsandboxedCommands: false,
      autoAllowBashIfSandboxed: !commands,
      // In a linked worktree it lets commands write to git's folder, and so move the branch past verification.
      filesystem: { denyRead: [...worktree.hidden, claudeFolder(device.env)], denyWrite: [worktree.gitCommonDir] },
      credentials: { envVars: withheld.map((name) => ({ name, mode: 'deny' })) },
      // On macOS, loopback is shared with the machine, and closed unless this is set.
      network: { allowedDomains: fence.reachable, allowLocalBinding: true },
    },
  };
}
