import { phrase } from '../../../i18n/phrase';
import { findSecrets } from '../../../syntax/secrets';
import type { ChangedFile } from '../changed-file';
import { changedLines } from '../differences';
import { introduced, type Complaint, type Rule } from '../rule';
import { isTestCode } from '../testing/cases';
import type { Version } from '../version';

const TEMPLATE = /[._-](example|sample|template|dist)(\.\w+)?$/;

export const secret: Rule = {
  name: 'secret',
  verdict: 'reject',
  find: ({ files }) => introduced(files, secrets),
};

function secrets(version: Version, { kind, path }: ChangedFile): Complaint[] {
  // Tests, docs and templates are full of made-up passwords. There, only a known format counts.
  const isProduct = (kind === 'source' || kind === 'other') && !TEMPLATE.test(path);
  if (!mayHoldSecret(version) && !mayHoldSecret(version.counterpart)) return [];
  return findSecrets(version.text).flatMap((found) => {
    const line = version.lineAt(found.start);
    if (!found.certain && (!isProduct || isTestCode(version, line))) return [];
    const message = phrase(
      `This line holds a secret (${found.kind}). Remove it, read it from the environment, and revoke it if it is real.`,
      `这一行含有密钥（${found.kind}）。请删除并改为从环境变量读取；若是真实密钥，请立即吊销。`,
    );
    return { key: version.text.slice(found.start, found.end), line, message };
  });
}

/** A quick look at the changed lines alone, unless they may be part of a private key or were cut short. */
function mayHoldSecret(version: Version | undefined): boolean {
  if (!version) return false;
  if (/PRIVATE KEY|^.{1000}/m.test(version.text)) return true;
  return (
    findSecrets(
      changedLines(version, 'text')
        .map(({ text }) => text)
        .join('\n'),
    ).length > 0
  );
}
