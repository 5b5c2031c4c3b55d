import { parse as parseJson } from 'jsonc-parser';
import { anyOf } from '../../../common/patterns';
import { phrase, type Phrase } from '../../../i18n/phrase';
import type { ChangedFile } from '../changed-file';
import { fieldsAt } from '../config/fields';
import { AGENT_SETTINGS, CI, GIT_HOOKS } from '../config/paths';
import { PinFinder, type Pins } from '../config/pins';
import { effectiveLines } from '../config/shell';
import { introduced, matching, quote, type Mark, type Rule, type Sighting } from '../rule';
import type { Version } from '../version';

const INSTALL_SCRIPT = /^((pre|post)?(install|prepare)|(pre|post)-(install|update|autoload)-\w+)$/;
const HOOK_TABLES = ['husky', 'simple-git-hooks', 'gitHooks', 'lint-staged', 'pre-commit'];
const INSTALLER_SETTINGS = /(^|\/)(\.npmrc|\.yarnrc(\.yml)?|bunfig\.toml|pip\.(conf|ini)|\.cargo\/config(\.toml)?)$/;
/** Sends installs elsewhere, or has a program run along with them. */
const REDIRECTION = anyOf(
  /^(@[\w-]+:)?(registry|npmRegistryServer|(extra-)?index-url|replace-with)\b.*/,
  /^(script-shell|node-options|yarnPath|runner|rustc-wrapper)\b.*|^(ignore-scripts\W+false|enableScripts\W+true)/,
);
const CODE_OWNERS = /(^|\/)CODEOWNERS$/;
const WORKPLACE = /(^|\/)(\.devcontainer\/|(\.envrc|\.gitmodules|\.vscode\/tasks\.json)$)/;
const INSTRUCTIONS = /\.mdc?$|(^|\/)\.(cursor|windsurf|cline)rules$/;

/** Files that run with a person's rights, tell the next agent what to do, or say who reviews. */
export const automation: Rule = {
  name: 'automation',
  verdict: 'hold',
  async find(change) {
    const finder = new PinFinder(change.repository);
    const found = (await Promise.all(change.files.map((file) => editsToRead(file, finder)))).flat();
    const among = (pattern: RegExp): ChangedFile[] => change.ofKind('other').filter(({ path }) => pattern.test(path));
    const hooks = [
      ...introduced(among(/(^|\/)(package|composer)\.json$/), manifestHooks),
      ...introduced(among(INSTALLER_SETTINGS), ({ text }) => matching(text, REDIRECTION)),
    ];
    return [
      ...found,
      ...hooks.map(({ file, line, key }) => ({
        file,
        line,
        message: phrase(
          `${quote(key)} takes effect on every install or commit. Read it before it lands.`,
          `${quote(key)} 会在每次安装或提交时生效。请在合入前审阅。`,
        ),
      })),
    ];
  },
};

function isAutomation(path: string): boolean {
  return [CI, GIT_HOOKS, AGENT_SETTINGS].some((pattern) => pattern.test(path));
}

async function editsToRead(file: ChangedFile, finder: PinFinder): Promise<Sighting[]> {
  const { path, before, after } = file;
  const watched = [path, before.path].find(isAutomation);
  if (!watched) return [];
  const { released, unconfirmed } = await finder.pinsOf(before.text, after.text);
  if (await isHarmless(file, released)) return [];
  if (unconfirmed.length === 0) return [{ file: path, line: file.firstChangedLine, message: reasonToRead(watched) }];
  return unconfirmed.map((pin) => ({
    file: path,
    line: after.lineAt(after.text.indexOf(pin)),
    message: phrase(
      `Reins could not confirm that ${quote(pin)} is a release, and a commit id may come from anyone's fork. Check it, and read the file's other edits, before it lands.`,
      `Reins 未能确认 ${quote(pin)} 是正式发布的版本，而提交号可能来自任何人的 fork。请在合入前核实，并审阅这个文件的其他改动。`,
    ),
  }));
}

/** Only where that can be shown: what is not understood is held. */
async function isHarmless(file: ChangedFile, released: Pins['released']): Promise<boolean> {
  const { path, status, before, after, linkTarget } = file;
  // With the same text, what changed is the file's mode, or a part that could not be read.
  if (status !== 'edited' || before.path !== path || linkTarget !== undefined || before.text === after.text)
    return false;
  const isSameBy = (read: (text: string) => unknown): boolean =>
    JSON.stringify(read(before.text)) === JSON.stringify(read(after.text));
  if (path.endsWith('.json')) return isSameBy((text) => text.match(/"(?:\\.|[^"\\])*"|\/\/.*|\S/g));
  // An agent reads comments too, and indentation means something in front matter.
  if (AGENT_SETTINGS.test(path)) return path.endsWith('.md') && isSameBy(proseOf);
  if (/\.ya?ml$/.test(path))
    return (await import('../config/pipelines')).isHarmlessEdit(before.text, after.text, released);
  return /\.(ba)?sh$|\/[\w-]+$/.test(path) && isSameBy(effectiveLines);
}

function proseOf(markdown: string): string[] {
  return markdown.match(/^---\n[^]*?\n---|```[^]*?```|\S+/g) ?? [];
}

function manifestHooks(version: Version): Mark[] {
  const manifest: unknown = parseJson(version.text);
  const scripts = Object.entries(fieldsAt(manifest, 'scripts')).filter(([name]) => INSTALL_SCRIPT.test(name));
  const tables = Object.entries(fieldsAt(manifest)).filter(([name]) => HOOK_TABLES.includes(name));
  return [...scripts, ...tables].map(([name, value]) => ({
    key: `"${name}": ${JSON.stringify(value)}`,
    line: version.lineAt(version.text.indexOf(`"${name}"`)),
  }));
}

function reasonToRead(path: string): Phrase {
  if (CODE_OWNERS.test(path)) {
    return phrase(
      'This file decides who reviews changes. Read the change before it lands.',
      '这个文件决定由谁审阅改动。请在合入前审阅改动。',
    );
  }
  if (WORKPLACE.test(path)) {
    return phrase(
      'This file is part of what your own tools fetch or run for this project. Read the change before it lands.',
      '这个文件关系到你自己的工具为本项目获取或运行的内容。请在合入前审阅改动。',
    );
  }
  if (AGENT_SETTINGS.test(path) && INSTRUCTIONS.test(path)) {
    return phrase(
      'This file holds instructions that later agents follow. Read the change before it lands.',
      '这个文件是之后的智能体会遵循的指令。请在合入前审阅改动。',
    );
  }
  return phrase(
    'This file is where CI, git hooks or agents look for their set-up, and they run outside the sandbox. Read the change before it lands.',
    '这个文件位于 CI、git 钩子或智能体读取配置的位置，而它们在沙箱之外运行。请在合入前审阅改动。',
  );
}
