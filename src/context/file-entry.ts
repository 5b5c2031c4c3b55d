// What the index keeps of one file.
import { posix } from 'node:path';
import type { Indexed } from '../memory/index-cache';
import { counted, sequenceOf, termsOf } from '../memory/terms';
import {
  isCodeFile,
  isDocFile,
  isGeneratedFile,
  isLockFile,
  isSnapshotFile,
  isTestData,
  isTestFile,
} from '../syntax/file-kinds';
import { importsOf } from '../syntax/imports';

/** The terms of its text, its path, its folder, its own name and the names that it declares; and its text as a sequence. */
export const FIELDS = ['text', 'path', 'folder', 'name', 'declared', 'sequence'] as const;
export type Field = (typeof FIELDS)[number];

export interface FileFacts {
  /** `unfit` is never shown: generated, binary, huge or secret. */
  readonly kind: 'source' | 'test' | 'other' | 'unfit';
  /** As written, one on each line. */
  readonly imports: string;
}

/** Of a file that is no code. Data can be far larger than all the code, and is seldom what a task changes. */
const DATA_SEQUENCE_WORDS = 5_000;
const INDEXED_CHARS = 300_000;
const NOT_TEXT = /\.(?:png|jpe?g|gif|webp|ico|svg|pdf|woff2?|ttf|eot|mp[34]|zip|gz|jar|wasm|mo|po)$/i;
const PRIVATE = [
  /(?:^|\/)\.(?:env(?!\.(?:example|sample))[^/]*|npmrc|netrc|pypirc|pgpass|htpasswd|git-credentials|obsidian\/.*)$/,
  /(?:^|\/)(?:id_(?:rsa|ecdsa|ed25519)|\.?(?:secrets?|credentials|service[-_]account)\.(?:json|ya?ml|toml|ini))$/i,
  /\.(?:pem|key|env|tfvars|tfstate)$/,
];
const CHANGE_LOG = /(?:^|\/)(?:change(?:log|s)|history|news)(?:\.(?:md|rst|txt))?$/i;
const DECLARED =
  /\b(?:class|def|fn|func(?: \([^()\n]*\))?|function|interface|type|struct|enum|trait|export const) +(\w+)|^[ \t]*(?:public|protected|private|async|static) [^=(;\n]{0,80}?(\w+)\(/gm;

/** `whole` is undefined for a file that was not read. */
export function fileEntry(path: string, whole: string | undefined): Indexed<FileFacts> {
  if (whole === undefined || isGeneratedFile(path, whole)) {
    return { facts: { kind: 'unfit', imports: '' }, fields: FIELDS.map(() => new Uint32Array()) };
  }
  // A record of all that ever happened has every task's words, so only its path counts.
  const text = CHANGE_LOG.test(path) || isSnapshotFile(path) ? '' : whole.slice(0, INDEXED_CHARS);
  const kind =
    !isCodeFile(path) || isTestData(path) || isDocFile(path) ? 'other' : isTestFile(path) ? 'test' : 'source';
  const declared = kind === 'other' ? [] : Array.from(text.matchAll(DECLARED), ([, a, b]) => a ?? b);
  const sequence = sequenceOf(text);
  const fields: Record<Field, Uint32Array> = {
    text: counted(sequence),
    path: termsOf(kind === 'other' ? path : path.replace(/\.\w+$/, '')),
    folder: termsOf(posix.dirname(path)),
    name: termsOf(posix.parse(path).name),
    declared: termsOf(declared.join(' ')),
    sequence: kind === 'other' ? sequence.slice(0, DATA_SEQUENCE_WORDS) : sequence,
  };
  return { facts: { kind, imports: importsOf(path, text).join('\n') }, fields: FIELDS.map((field) => fields[field]) };
}

export function isWorthReading(path: string): boolean {
  const isPrivate = PRIVATE.some((pattern) => pattern.test(path));
  return !NOT_TEXT.test(path) && !isPrivate && !isLockFile(path) && !isGeneratedFile(path);
}
