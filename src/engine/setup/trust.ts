import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { unlessMissing } from '../../common/missing';
import { InputError } from '../../i18n/errors';
import { joinPhrases, phrase, verbatim, type Phrase } from '../../i18n/phrase';
import type { NoteSnapshot } from '../../memory/snapshot';
import { vaultCommands } from '../../skills/library';
import { writeWhole } from '../files';
import { notesOf } from '../notes/notes';
import type { Project } from '../project';
import { trustItems } from './trust-items';

export interface TrustRequest {
  readonly trusted: boolean;
  /** What the user is asked to accept. */
  readonly items: readonly Phrase[];
}

/** Throws unless all is trusted. Pass the notes where their skills are about to run. */
export type TrustGuard = (notes?: NoteSnapshot) => Promise<void>;

/** A vault can come from anyone, so what it asks for counts only once it has been seen here, and again after a change. */
export async function trustRequest(project: Project, notes?: NoteSnapshot): Promise<TrustRequest> {
  const items = trustItems(project.settings, vaultCommands(notes ?? (await notesOf(project))));
  const accepted = await unlessMissing(readFile(trustFile(project), 'utf8'));
  return { trusted: items.length === 0 || accepted === recordOf(project, items), items };
}

/** Pass the items that the user was shown, so that an edit made meanwhile is not trusted unseen. */
export async function grantTrust(project: Project, shown?: readonly Phrase[]): Promise<void> {
  await writeWhole(trustFile(project), recordOf(project, shown ?? (await trustRequest(project)).items));
}

export async function requireTrust(project: Project, notes?: NoteSnapshot): Promise<void> {
  const { trusted, items } = await trustRequest(project, notes);
  if (!trusted) throw untrusted(items);
}

/** `requireTrust` for a run, whose settings stay trusted though the user edits them and trusts the new ones meanwhile. */
export function trustGuard(project: Project): TrustGuard {
  let passed: string | undefined;
  return async (notes) => {
    if (passed && !notes) return;
    const { trusted, items } = await trustRequest(project, notes);
    const record = recordOf(project, items);
    if (!trusted && record !== passed) throw untrusted(items);
    passed = record;
  };
}

function untrusted(items: readonly Phrase[]): InputError {
  const heading = phrase('You have not trusted these settings on this device:', '你尚未在本设备上信任这些设置：');
  return new InputError(
    joinPhrases([heading, ...items], verbatim('\n  ')),
    phrase(
      '\nIf they are right, add --trust to the command, or run "reins doctor --trust".',
      '\n确认无误后，请给命令加上 --trust，或运行 "reins doctor --trust"。',
    ),
  );
}

function recordOf({ repository }: Project, items: readonly Phrase[]): string {
  return `${[repository.commonDir, ...items.map(({ en }) => en).sort()].join('\n')}\n`;
}

function trustFile({ device, repository }: Project): string {
  return path.join(
    device.home,
    'trusted',
    createHash('sha256').update(repository.commonDir).digest('hex').slice(0, 24),
  );
}
