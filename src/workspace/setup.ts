import { digest } from '../common/digest';
import { ReinsError } from '../i18n/errors';
import { phrase } from '../i18n/phrase';
import type { ProjectSettings } from '../settings/project';
import { maskSecrets } from '../syntax/secrets';
import { git, gitFields } from './git';
import { feedsSetup } from './manifests';
import { takeInventory } from './pool/inventory';
import type { Slot } from './pool/slot';
import { Recent } from './recent';
import type { Repository } from './repository';
import type { Sandbox } from './sandbox/sandbox';
import { treeAt } from './tree';
import type { CommandResult } from './worktree';

const REMEMBERED_COMMITS = 64;

/** Every build rewrites these, so keeping them would call for `setup` again after each. */
const BUILD_OUTPUT = /(^|\/)(target|\.gradle|__pycache__)$/;
/** Elsewhere, a `build` may well hold what `setup` is there to make, such as a native module. */
const GRADLE_OUTPUT = /(^|\/)(build|\.kotlin)$/;

/** `setup` failed, timed out or was stopped. */
export class SetupError extends ReinsError {
  readonly output: string;

  constructor(command: string, { timedOut, blocked, output }: CommandResult) {
    super(
      timedOut
        ? phrase(`The set-up command "${command}" did not finish in time.`, `准备命令 "${command}" 未能按时完成。`)
        : phrase(`The set-up command "${command}" failed.`, `准备命令 "${command}" 失败了。`),
      blocked ??
        (timedOut
          ? phrase('Raise "limits.gateMinutes" in reins.md.', '请调高 reins.md 里的 "limits.gateMinutes"。')
          : phrase('Its output says why; "setup" is in reins.md.', '原因见它的输出；"setup" 写在 reins.md 里。')),
    );
    this.output = maskSecrets(output);
  }
}

/** The project's `setup` command, and when it has to run again. */
export class Setup {
  private readonly keys = new Recent<string>(REMEMBERED_COMMITS);

  constructor(
    private readonly command: string,
    private readonly repository: Repository,
    private readonly settings: ProjectSettings,
    private readonly sandbox: Sandbox,
  ) {}

  /** Equal for two commits where `setup` on one serves the other. */
  keyOf(commit: string): Promise<string> {
    return this.keys.get(commit, () => this.computeKey(commit));
  }

  async isSameFor(commit: string, other: string): Promise<boolean> {
    return (await this.keyOf(commit)) === (await this.keyOf(other));
  }

  /** The branch's tip, where it has the same manifests: no code that has yet to land then gets the network. */
  async equivalentOnBranch(commit: string): Promise<string | undefined> {
    const branch = this.settings.branch ? `refs/heads/${this.settings.branch}` : 'HEAD';
    const tip = await git(this.repository, ['rev-parse', '--verify', branch], { allowFailure: true });
    return tip && (await this.isSameFor(tip, commit)) ? tip : undefined;
  }

  async run(slot: Slot, number: number, signal: AbortSignal): Promise<void> {
    const run = this.sandbox.session(slot.site, number, 'setup');
    const result = await run(this.command, { timeoutMs: this.settings.limits.gateMinutes * 60_000, signal });
    if (result.exitCode !== 0) throw new SetupError(this.command, result);
  }

  /** Records all that is untracked as made by `setup`, and gives the outermost paths. */
  async recordMade(slot: Slot): Promise<string[]> {
    const untracked = await gitFields(slot.checkout, ['ls-files', '-z', '--others', '--directory']);
    const isGradle = (await git(slot.checkout, ['ls-files', '*.gradle', '*.gradle.kts'])) !== '';
    const isOutput = (file: string): boolean => BUILD_OUTPUT.test(file) || (isGradle && GRADLE_OUTPUT.test(file));
    const made = untracked.map((file) => file.replace(/\/$/, '')).filter((file) => !isOutput(file));
    await takeInventory(slot, made);
    return made;
  }

  private async computeKey(commit: string): Promise<string> {
    const files = [...(await treeAt(this.repository, commit).files())];
    const manifests = files.filter(([file]) => feedsSetup(file, this.command));
    const inputs = [this.command, this.settings.copy, manifests, await this.sandbox.cacheLocations()];
    return digest(inputs);
  }
}
