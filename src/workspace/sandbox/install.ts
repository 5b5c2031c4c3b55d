import { readFile } from 'node:fs/promises';
import { ReinsError } from '../../i18n/errors';
import { joinPhrases, phrase, type Phrase } from '../../i18n/phrase';
import type { Environment } from '../../settings/device';
import { findProgram } from '../programs';

const PACKAGES = { bwrap: 'bubblewrap', socat: 'socat' };

/** By the names in the `ID` and `ID_LIKE` lines of os-release. */
const INSTALLERS: readonly [RegExp, string][] = [
  [/\b(fedora|rhel|centos)\b/, 'sudo dnf install'],
  [/\barch\b/, 'sudo pacman -S'],
  [/suse\b/, 'sudo zypper install'],
  [/\balpine\b/, 'sudo apk add'],
  [/\bnixos\b/, 'nix-env -f "<nixpkgs>" -iA'],
];

const SWITCH_OFF = phrase(
  "To run agents' code with all your own rights instead, set REINS_SANDBOX=off on this device.",
  '如果要让 Agent 的代码以你的全部权限运行，请在本设备上设置 REINS_SANDBOX=off。',
);

/** The path of a program that the sandbox needs. Without it, the error gives the command that installs it. */
export async function requireProgram(name: keyof typeof PACKAGES, env: Environment): Promise<string> {
  const found = await findProgram(name, env);
  if (found) return found;
  const command = installCommand(PACKAGES[name], await readFile('/etc/os-release', 'utf8').catch(() => ''));
  throw new ReinsError(
    phrase(
      `The sandbox needs ${PACKAGES[name]}, which is not installed.`,
      `沙箱需要 ${PACKAGES[name]}，但它尚未安装。`,
    ),
    orSwitchOff(phrase(`Run "${command}".`, `请运行 "${command}"。`)),
  );
}

export function installCommand(name: string, osRelease: string): string {
  const family = osRelease.match(/^ID(_LIKE)?=.*$/gm)?.join(' ') ?? '';
  return `${INSTALLERS.find(([pattern]) => pattern.test(family))?.[1] ?? 'sudo apt install'} ${name}`;
}

export function noSandboxHere(): ReinsError {
  return new ReinsError(
    phrase('Reins has a sandbox only on Linux and macOS.', 'Reins 只在 Linux 和 macOS 上有沙箱。'),
    orSwitchOff(phrase('On Windows, run it in WSL 2.', '在 Windows 上，请在 WSL 2 里运行。')),
  );
}

export function orSwitchOff(cure: Phrase): Phrase {
  return joinPhrases([cure, SWITCH_OFF]);
}
