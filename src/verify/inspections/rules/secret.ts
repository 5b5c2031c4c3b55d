import { phrase } from '../../../i18n/phrase';
import { findSecrets } from '../../../syntax/find-secrets';
import type { ChangedFile } from '../changed-file';
import { CI } from '../config/paths';
import { changedLines } from '../differences';
import { docCommentLines } from '../doc-comments';
import { introduced, type Complaint, type Rule } from '../rule';
import { isTestCode } from '../testing/cases';
import type { Version } from '../version';

const SAMPLE_FILE = /[._-](example|sample|template|dist)(\.\w+)?$|(^|\/)(bench(es|marks?)?|jmh)\//;
const TEST_SERVICES = /compose[.-](ci|tests?|e2e|dev|local)\.ya?ml$|^\.devcontainer\//;
/** A `services` key with all that is under it, or a command that starts a container. */
const CONTAINER = /^( *)services:.*(\r?\n(\1[ -].*)?$)+|\b(docker|podman) run (.*\\\r?\n)*.*/gm;

export const secret: Rule = {
  name: 'secret',
  verdict: 'reject',
  find: ({ files }) => introduced(files, secrets),
};

/** The values that the rule finds, which other findings may quote from other places. */
export function addedSecrets(files: readonly ChangedFile[]): string[] {
  return introduced(files, secrets).map(({ key }) => key);
}

function secrets(version: Version, file: ChangedFile): Complaint[] {
  if (!mayHoldSecret(version) && !mayHoldSecret(version.counterpart)) return [];
  return findSecrets(version.text).flatMap((found) => {
    const [key, line] = [version.text.slice(found.start, found.end), version.lineAt(found.start)];
    // Samples are full of made-up passwords. There, only a known format counts.
    if (!found.certain && (isSample(version, file, line) || isThrowAway(version, key))) return [];
    const message = phrase(
      `This line holds a secret (${found.kind}). Remove it, read it from the environment, and revoke it if it is real.`,
      `这一行含有密钥（${found.certain ? found.kind : '密码或令牌'}）。请删除并改为从环境变量读取；若是真实密钥，请立即吊销。`,
    );
    return { key, line, message };
  });
}

function isSample(version: Version, { kind, path }: ChangedFile, line: number): boolean {
  const isProduct = (kind === 'source' || kind === 'other') && !SAMPLE_FILE.test(path);
  return !isProduct || isTestCode(version, line) || version.view(docCommentLines).has(line);
}

/** Whether the file itself gives the password to a container that it starts for tests. */
function isThrowAway({ path, code }: Version, password: string): boolean {
  if (!CI.test(path) && !TEST_SERVICES.test(path)) return false;
  const containers = code.match(CONTAINER) ?? [];
  const settings = containers.flatMap((container) => container.match(/\w*PASS\w*(=|: ).*/g) ?? []);
  return settings.some((setting) => setting.includes(password));
}

/** A quick look at each changed line and the one before, unless they may be part of a private key. */
function mayHoldSecret(version: Version | undefined): boolean {
  if (!version) return false;
  if (version.text.includes('PRIVATE KEY')) return true;
  const lines = new Set(changedLines(version, 'text').flatMap(({ line }) => [line - 1, line]));
  const near = Array.from(lines, (line) => version.codeLine(line, 'text').trim());
  return findSecrets(near.filter(Boolean).join('\n')).length > 0;
}
