import { mkdir, readdir, realpath } from 'node:fs/promises';
import path from 'node:path';
import type { Environment, Tier } from '../../settings/device';
import { allResolved, isWithin } from '../../workspace/folders';
import { withScratchFolder } from '../../workspace/scratch';
import type { AgentRequest, AgentResult } from '../agent';
import type { Assignment } from '../back-end';
import { briefing, mayWrite } from '../programs/briefing';
import { raiseFence, type Fence } from '../programs/fence';
import { fileOf } from '../programs/login';
import { supervise } from '../programs/supervise';
import { reportSchema } from '../report';
import { codexFolder, overrides, ownSettings, type TomlTable } from './config';
import { CODEX } from './program';
import { CodexSession } from './session';

/** Codex has no lasting names for its models, so a tier sets how hard the user's model thinks. */
const EFFORT: Record<Tier, string> = { cheap: 'low', mid: 'medium', top: 'high' };

/**
 * With the user's config goes their trust in projects, so a repository's own config, hooks and MCP servers are not
 * loaded. A Codex that has no network proxy refuses its flag, where it would ignore a setting and leave the network open.
 */
const CLOSED = ['--ignore-user-config', '--ignore-rules', '--enable', 'network_proxy'];
const UNWANTED_FEATURES = ['hooks', 'plugins', 'apps', 'shell_snapshot', 'unbounded_connection_retries'];

export function runCodex<Report>(request: AgentRequest<Report>, assignment: Assignment): Promise<AgentResult<Report>> {
  return withScratchFolder(async (scratch) => {
    const own = await ownSettings(assignment.device.env);
    const temp = path.join(scratch, 'tmp');
    const env: Environment = { ...CODEX.environment(assignment.device), ...own.keys, TMPDIR: temp };
    const fence = await raiseFence(request.worktree, env, assignment, scratch);
    const file = await fileOf(CODEX, env);
    const hidden = await allBut(
      await realpath(file),
      await allResolved([...request.worktree.hidden, codexFolder(env)]),
    );
    await mkdir(temp);

    const settings = {
      ...own.settings,
      ...settingsOf(request, fence, hidden),
      model: assignment.model ?? own.settings.model,
    };
    // Not --output-schema: it takes only schemas in which every field is required, and named in advance.
    const howToReport = 'Your last message must be your report and nothing else, as JSON of this schema:';
    const session = new CodexSession(request, assignment);
    const ending = await supervise(request, {
      backEnd: 'codex',
      command: [file, 'exec', '--json', ...overrides(settings), ...CLOSED, '-'],
      env,
      input: briefing(request, `${howToReport}\n${JSON.stringify(reportSchema(request.report))}`),
      onLine: (line) => session.hear(line),
      poll: () => session.poll(),
    });
    return session.conclude(ending);
  });
}

/** Codex starts itself again inside its sandbox, and its installer puts it in the folder that also holds its login. */
async function allBut(program: string, places: readonly string[]): Promise<string[]> {
  const parts = places.map(async (place) => {
    if (!isWithin(place, program)) return [place];
    const entries = await readdir(place, { withFileTypes: true });
    const files = entries.filter((entry) => !entry.isSymbolicLink()).map(({ name }) => path.join(place, name));
    return files.filter((file) => !isWithin(file, program));
  });
  return (await Promise.all(parts)).flat();
}

function settingsOf(request: AgentRequest<unknown>, fence: Fence, hidden: readonly string[]): TomlTable {
  const { gitCommonDir } = request.worktree;
  const each = (names: readonly string[], value: string | boolean): TomlTable =>
    Object.fromEntries(names.map((name) => [name, value]));
  const profile = {
    extends: mayWrite(request) ? ':workspace' : ':read-only',
    filesystem: { ':slash_tmp': 'read', ':tmpdir': 'write', [gitCommonDir]: 'read', ...each(hidden, 'deny') },
    network: {
      enabled: true,
      domains: each(fence.reachable, 'allow'),
      allow_local_binding: process.platform === 'darwin',
    },
  };
  return {
    model_reasoning_effort: EFFORT[request.tier],
    approval_policy: 'never',
    default_permissions: 'reins',
    permissions: { reins: profile },
    features: each(UNWANTED_FEATURES, false),
    // What a sub-agent spends would not be counted.
    agents: { enabled: false },
    web_search: 'disabled',
    allow_login_shell: false,
    shell_environment_policy: {
      exclude: fence.withheld,
      set: { BASH_ENV: fence.startup, ZDOTDIR: path.dirname(fence.startup) },
    },
  };
}
