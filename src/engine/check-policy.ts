// The rules for `reins check`. The change that it inspects may have edited `reins.md` too, and must not judge itself.
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { InputError } from '../i18n/errors';
import { phrase, type Phrase } from '../i18n/phrase';
import type { ProjectSettings } from '../settings/project';
import { defaultPolicy, policyOf, type Policy } from '../verify/inspections/policy';
import { readBlobs } from '../workspace/blobs';
import type { Repository } from '../workspace/repository';
import type { Host } from './host';
import { docsCandidates, SETTINGS_NOTE, type Project } from './project';

interface Check {
  readonly host: Host;
  readonly repository: Repository;
  readonly project: Project | undefined;
  /** The commit that the change is compared with. */
  readonly start: string;
  readonly trust: boolean;
}

interface Rules {
  readonly policy: Policy;
  readonly notes: readonly Phrase[];
}

const UNTRUSTED = phrase(
  'The relaxed rules or raised size limit in reins.md are not trusted on this device, so they were left out. Use --trust to apply them.',
  'reins.md 里放宽的规则或提高的行数上限尚未在本设备上受信任，因此没有生效。可用 --trust 启用。',
);
const STILL_GUARDED = phrase(
  'This change drops protected paths or checkpoints from reins.md, so they still applied. Use --trust to leave them out.',
  '这个改动从 reins.md 里去掉了受保护路径或检查点，因此它们仍然生效。可用 --trust 忽略。',
);

export async function checkPolicy(check: Check): Promise<Rules> {
  const [rules, earlier] = await Promise.all([currentRules(check), check.trust ? undefined : settingsAtStart(check)]);
  return earlier ? withGuardsOf(earlier, rules) : rules;
}

/** The ledger and the notes are a person's to edit, and normally uncommitted, so they are no part of the change. */
async function currentRules({ project, trust }: Check): Promise<Rules> {
  const defaults = defaultPolicy();
  if (!project) return { policy: { ...defaults, ignoredPaths: ['**/.obsidian'] }, notes: [] };
  const { notePaths } = await import('./vault-paths');
  const policy = policyOf(project.settings, { ignoredPaths: notePaths(project) });
  const isLaxer = Object.keys(policy.relax).length > 0 || policy.changedLines > defaults.changedLines;
  if (!isLaxer || trust) return { policy, notes: [] };
  const { trustRequest } = await import('./setup/trust');
  if ((await trustRequest(project)).trusted) return { policy, notes: [] };
  const changedLines = Math.min(policy.changedLines, defaults.changedLines);
  return { policy: { ...policy, relax: {}, changedLines }, notes: [UNTRUSTED] };
}

/** None where they cannot be read, since the change may be what mends them. */
async function settingsAtStart({ host, repository, start }: Check): Promise<ProjectSettings | undefined> {
  const names = docsCandidates(host, repository).map(
    (docs) => `${start}:${path.relative(repository.root, path.join(docs, SETTINGS_NOTE)).replaceAll(path.sep, '/')}`,
  );
  const [note] = (await readBlobs(repository, names)).values();
  if (note === undefined) return undefined;
  const { settingsIn } = await import('../settings/note');
  try {
    return settingsIn(SETTINGS_NOTE, note);
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

function withGuardsOf(earlier: ProjectSettings, { policy, notes }: Rules): Rules {
  const united = (these: readonly string[] = [], those: readonly string[] = []): string[] => [
    ...these,
    ...those.filter((glob) => !these.includes(glob)),
  ];
  const names = united(Object.keys(policy.checkpoints), Object.keys(earlier.checkpoints));
  const guarded: Policy = {
    ...policy,
    protectedPaths: united(policy.protectedPaths, earlier.protected),
    checkpoints: Object.fromEntries(
      names.map((name) => [name, united(policy.checkpoints[name], earlier.checkpoints[name])]),
    ),
  };
  return isDeepStrictEqual(guarded, policy) ? { policy, notes } : { policy: guarded, notes: [...notes, STILL_GUARDED] };
}
