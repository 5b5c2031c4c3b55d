import { phrase } from '../../../i18n/phrase';
import type { ChangedFile } from '../changed-file';
import { runsCheck } from '../config/commands';
import { AGENT_SETTINGS, CI, GIT_HOOKS } from '../config/paths';
import { introduced, matching, quote, type Rule } from '../rule';
import { linesOf, type Version } from '../version';

/** What runs on every install, or sends installs elsewhere. */
const INSTALL_HOOK =
  /"((pre|post)?install|prepare|pre-commit|pre-push)": *"[^"]*"(?<!: *"[~^\d][^"]*")|^(@[\w-]+:)?(registry|npmRegistryServer|script-shell) *[=:].*/;
const STEP_DRESSING =
  /^(- )?(name: [^$]*|run: *[|>]-?|steps:|script:|stage: \w+|runs-on: (ubuntu|macos|windows)|[\w-]+:|needs: .*|uses: actions\/(checkout|cache|setup-\w+)@|[\w-]+-version: .*|['"]?[\d.x]+['"]?|(cache|distribution): \S+|persist-credentials: false|timeout-minutes: \d+|(run: )?(npm ci|(pnpm|yarn) install( --\S+)*))$/;
const PLAIN_COMMAND = /^(- )?(run: )?[\w./][\w ./:=@,*+"'-]*( && [\w ./:=@,*+"'-]+)*$/;
/** A tag is made by the action's owner. A commit id may come from anyone's fork, so a new one is held. */
const RELEASE =
  /(uses: \S+@|\b(?:[\w-]+-version|node|go|python|java|rev): ).?(?:v?\d{1,3}(?:\.[\dx]+)*|\^[\d.]+|[\d.x, '"]+)['"\]]?$/;
/** A hosted runner's image, or a version in a matrix. */
const PLATFORM = /\b(ubuntu|macos|windows)-(\d[\d.]*|latest)\b|^(- )["']?\d+(\.[\dx]+)*(-[\w.-]+)?["']?$/g;
const PRIVILEGE = /^(on|permissions|env|environment|secrets|pull_request_target|workflow_run|schedule):/;

/** Files that run with a person's rights, or tell the next agent what to do. */
export const automation: Rule = {
  name: 'automation',
  verdict: 'hold',
  find(change) {
    const isAutomation = (path: string): boolean =>
      [CI, GIT_HOOKS, AGENT_SETTINGS].some((pattern) => pattern.test(path));
    const files = change.files.filter(
      (file) => (isAutomation(file.path) || isAutomation(file.before.path)) && !onlyChecksMore(file),
    );
    const manifests = change
      .ofKind('other')
      .filter(({ path }) => /(^|\/)(package\.json|\.npmrc|\.yarnrc\.yml)$/.test(path));
    return [
      ...files.map(({ path, firstChangedLine }) => ({
        file: path,
        line: firstChangedLine,
        message: phrase(
          'This file sets up CI, git hooks or agents, which run outside the sandbox. Read the change before it lands.',
          '这个文件配置 CI、git 钩子或智能体，它们在沙箱之外运行。请在合入前审阅改动。',
        ),
      })),
      ...introduced(manifests, ({ text }) => matching(text, INSTALL_HOOK)).map(({ file, line, key }) => ({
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

/** CI that gains a plain test or lint step, or a newer release of what it already uses, and loses nothing. */
function onlyChecksMore(file: ChangedFile): boolean {
  if (
    !(CI.test(file.path) || file.path.endsWith('.pre-commit-config.yaml')) ||
    file.status !== 'edited' ||
    file.before.path !== file.path
  )
    return false;
  const edited = (version: Version, lines: ReadonlySet<number>): string[] =>
    linesOf(version.code).flatMap(({ line, text }) =>
      lines.has(line) ? text.replace(RELEASE, '$1').replace(PLATFORM, '$1$3').replace(/ +/g, ' ') : [],
    );
  const [added, removed] = [edited(file.after, file.added), edited(file.before, file.removed)];
  const isPlainCheck = (text: string): boolean =>
    PLAIN_COMMAND.test(text) && !/\buses:/.test(text) && text.split(' && ').every(runsCheck);
  const isHarmless = (text: string): boolean =>
    !PRIVILEGE.test(text) && (text === '- ' || STEP_DRESSING.test(text) || isPlainCheck(text));
  const isSameLines = added.length >= removed.length && removed.every((text) => added.includes(text));
  return isSameLines && added.every((text) => removed.includes(text) || isHarmless(text));
}
