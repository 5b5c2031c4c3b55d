import { InputError } from '../../i18n/errors';
import { phrase } from '../../i18n/phrase';
import type { ProjectSettings } from '../../settings/project';
import { DEFAULT_CHANGED_LINES } from '../../settings/size-limit';

/** What a project adds to the rules, or takes from them. All globs are from the repository's root. */
export interface Policy {
  readonly protectedPaths: readonly string[];
  /** Checkpoint name to the globs that always need a person. */
  readonly checkpoints: Readonly<Record<string, readonly string[]>>;
  /** Rule name to the globs where it does not apply. */
  readonly relax: Readonly<Record<string, readonly string[]>>;
  readonly changedLines: number;
  /** The names and paths of the interfaces that an approved design covers. */
  readonly interfaces: readonly string[];
  /** Globs that are no part of the change. */
  readonly ignoredPaths: readonly string[];
}

/** For a repository with no settings. */
export function defaultPolicy(): Policy {
  return policyOf({ protected: [], checkpoints: {}, relax: {}, limits: { changedLines: DEFAULT_CHANGED_LINES } });
}

export function policyOf(
  settings: Pick<ProjectSettings, 'protected' | 'checkpoints' | 'relax'> & { limits: Pick<Policy, 'changedLines'> },
  {
    protectedPaths = [],
    interfaces = [],
    ignoredPaths = [],
  }: Partial<Pick<Policy, 'protectedPaths' | 'interfaces' | 'ignoredPaths'>> = {},
): Policy {
  return {
    protectedPaths: [...settings.protected, ...protectedPaths],
    checkpoints: settings.checkpoints,
    relax: settings.relax,
    changedLines: settings.limits.changedLines,
    interfaces,
    ignoredPaths,
  };
}

/** Refuses a misspelt name, which would otherwise do nothing and say nothing. */
export function requireKnownRules({ relax }: Policy, known: readonly string[]): void {
  const unknown = Object.keys(relax).find((name) => !known.includes(name));
  if (unknown === undefined) return;
  throw new InputError(
    phrase(`"${unknown}" under relax in reins.md is no rule.`, `reins.md 里 relax 下的 "${unknown}" 不是规则名。`),
    phrase(`Use one of: ${known.join(', ')}.`, `可用的名称：${known.join('、')}。`),
  );
}
