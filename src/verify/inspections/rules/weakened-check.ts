import { phrase } from '../../../i18n/phrase';
import { isGeneratedFile } from '../../../syntax/file-kinds';
import type { InspectedChange } from '../change';
import type { ChangedFile } from '../changed-file';
import { isDeniedByManifest } from '../config/cargo-lints';
import { checkSettings } from '../config/check-settings';
import { loosenedCommands } from '../config/commands';
import { NEVER_CHECKED } from '../config/leanings';
import { loosenedSettings } from '../config/loosened-settings';
import { options } from '../config/options';
import { BUILD_SETTINGS, CHECKER_SETTINGS, CI, IGNORE_LIST, SCRIPTS } from '../config/paths';
import { isHandedOver } from '../config/patterns';
import { demands, lenientRuns, newSuppressions } from '../config/suppressions';
import { introduced, lost, matching, quote, type Mark, type Rule, type Sighting } from '../rule';
import type { Line, Version } from '../version';

export const weakenedCheck: Rule = {
  name: 'weakened-check',
  verdict: 'hold',
  find(change) {
    const code = change.ofKind('source', 'test');
    const gone = removedPackages(change);
    const files = change
      .ofKind('source', 'test', 'other')
      .filter(({ path }) => !gone.some((folder) => path.startsWith(folder)));
    const among = (...patterns: RegExp[]): ChangedFile[] =>
      files.filter(({ path }) => patterns.some((pattern) => pattern.test(path)));
    const [configs, scripts] = [among(CHECKER_SETTINGS, BUILD_SETTINGS, CI), among(SCRIPTS)];
    const silencing = [
      ...newSuppressions(code),
      ...introduced(change.ofKind('test'), lenientRuns),
      ...introduced(among(IGNORE_LIST), ignoredEntries).filter(
        ({ text, changed }) => !isHandedOver(text, changed, files),
      ),
    ];
    const isSetUpAnew = among(CHECKER_SETTINGS, BUILD_SETTINGS).some(
      ({ status, added }) => status === 'added' || added.size > 0,
    );
    const deleted = isSetUpAnew ? [] : among(CHECKER_SETTINGS).filter(({ status }) => status === 'deleted');
    return [
      ...silencing.map(({ file, line, text }) => ({
        file,
        line,
        message: phrase(
          `${quote(text)} is a way to silence a check or to let a failure pass. Fix the cause, or confirm that it is needed here.`,
          `${quote(text)} 是屏蔽检查或放过失败的写法。请修复根本问题，或确认这里确实需要。`,
        ),
      })),
      ...lost(
        code.filter(({ status }) => status !== 'deleted'),
        demands,
      )
        .filter(({ file, key }) => !isDeniedByManifest(key, file, change))
        .map(({ file, line, key }) => removal(file, line, key)),
      ...files.flatMap(claimsToBeGenerated),
      ...deleted.map(({ path }) => removal(path, 1, path)),
      ...loosenedSettings(configs, lost(scripts, options), change),
      ...loosenedCommands(scripts, introduced(configs, checkSettings)),
    ];
  },
};

/** The folders of packages that are deleted whole. Their checks have nothing left to check. */
function removedPackages({ files, paths }: InspectedChange): string[] {
  return files
    .filter(({ status }) => status === 'deleted')
    .flatMap(
      ({ path }) =>
        /^.+\/(?=(package\.json|pyproject\.toml|Cargo\.toml|go\.mod|pom\.xml|build\.gradle))/.exec(path)?.[0] ?? [],
    )
    .filter((folder) => !paths.some((path) => path.startsWith(folder)));
}

function ignoredEntries({ code }: Version): (Mark & Line)[] {
  return matching(code, /^[^!].*/).filter(({ text }) => !NEVER_CHECKED.test(text) && !/^<[/?!]|^<\w+>$/.test(text));
}

/** Once such a header or path has landed it is believed, so a person confirms it first. */
function claimsToBeGenerated({ path, after, status }: ChangedFile): Sighting[] {
  const message = phrase(
    'By its path or its header this file counts as generated, so later changes to it will not be inspected. Confirm that a tool writes it, or make it an ordinary file.',
    '按路径或文件头，这个文件算作生成文件，之后对它的改动将不再检查。请确认它确实由工具生成，或把它改为普通文件。',
  );
  return status !== 'deleted' && isGeneratedFile(path, after.text) ? [{ file: path, line: 1, message }] : [];
}

function removal(file: string, line: number, what: string): Sighting {
  const message = phrase(
    `${quote(what)} was removed, which may relax a check. Restore it, or confirm that it is not needed.`,
    `删除了 ${quote(what)}，这可能会放宽检查。请恢复，或确认不再需要。`,
  );
  return { file, line, message };
}
