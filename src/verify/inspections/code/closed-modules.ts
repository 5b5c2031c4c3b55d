// Modules that the users of a library cannot import, by their language's own rules. An application has no such users:
// what its modules export to each other is all the interface that it has.
import { posix } from 'node:path';
import { parse as parseJson } from 'jsonc-parser';
import { anyOf, captures } from '../../../common/patterns';
import { isSourceFile, isTestFile } from '../../../syntax/file-kinds';
import { languageOf, type CodeLanguage } from '../../../syntax/languages';
import type { InspectedChange } from '../change';
import { fieldsAt } from '../config/fields';
import { DEMO } from '../config/paths';

/** Nothing imports these. */
const NO_LIBRARY = anyOf(
  /(^|\/)_?([\w-]*examples?|demos|\w+-demo|\w+[-_]tests|scripts?|bench(es|marks?)?|docs?([-_](src|source))?|tutorials?|build|fuzz|xtask|playground)\//,
  /^\.[\w-]+\/|^setup\.py$/,
);
/** An import that hands over a module whole, whatever names it has. */
const WHOLE_MODULE = /(?:\b(?:export|import) (?:type )?\*.* from |\b(?:require|import)\()["']([^"']+)/g;

/** Whether the file is part of the product, and not a program beside it. */
export function isLibraryFile(path: string): boolean {
  // Under `src/`, a folder such as `com/example/` is a package like any other.
  return !isTestFile(path) && !DEMO.test(path) && !NO_LIBRARY.test(path.replace(/(^|\/)src\/.*\//, '$1'));
}

/** Of any file, changed or not. */
export async function textBefore(change: InspectedChange, path: string): Promise<string> {
  return change.files.find(({ before }) => before.path === path)?.before.text ?? change.text(path);
}

/** Tells of the repository as it was, so that a change cannot close the module that it breaks. */
export class ClosedModules {
  private readonly openScripts = new Map<string, Promise<Set<string>>>();
  private readonly checks: Record<CodeLanguage, (path: string) => boolean | Promise<boolean>> = {
    go: (path) => /(^|\/)internal\//.test(path) && this.change.paths.some(isPublicGoFile),
    java: (path) => path.includes('/internal/'),
    python: (path) => this.isPrivatePackage(path),
    rust: (path) => this.isPrivateModule(path),
    javascript: (path) => this.isBehindEntries(path),
  };

  constructor(private readonly change: InspectedChange) {}

  async has(path: string): Promise<boolean> {
    const language = languageOf(path);
    return !!language && this.checks[language](path);
  }

  private async isPrivatePackage(path: string): Promise<boolean> {
    if (!/(^|\/)_[a-z]/.test(path)) return false;
    const packages = await Promise.all(
      foldersAbove(path).map((folder) => textBefore(this.change, `${folder}__init__.py`)),
    );
    return !packages.some((text) => /^from \S*\b_\S+ import \*/m.test(text));
  }

  /** Whether a `mod` on the way from `lib.rs` lacks `pub`, and no glob makes up for it. */
  private async isPrivateModule(path: string): Promise<boolean> {
    const root = foldersAbove(path).find((folder) => this.change.paths.includes(`${folder}lib.rs`));
    if (root === undefined) return false;
    const steps = path
      .slice(root.length)
      .replace(/(\/mod)?\.rs$/, '')
      .split('/');
    const parents = await Promise.all(steps.map((_, depth) => this.rustModule(root, steps.slice(0, depth))));
    const globbed = captures(parents.join('\n'), /\bpub use ([^;*]*\*[^;]*)/g).flatMap((use) => use.split(/\W+/));
    const isPrivate = (step: string, depth: number): boolean =>
      captures(parents[depth] ?? '', /(?<!\bpub )\bmod (\w+);/g).includes(step) &&
      !parents[depth]?.includes(`pub mod ${step};`);
    return (
      /^(bin|main)$/.test(steps[0] ?? '') || (steps.some(isPrivate) && !steps.some((step) => globbed.includes(step)))
    );
  }

  private async rustModule(root: string, steps: readonly string[]): Promise<string> {
    const stem = root + (steps.join('/') || 'lib');
    return (await Promise.all([textBefore(this.change, `${stem}.rs`), textBefore(this.change, `${stem}/mod.rs`)])).join(
      '\n',
    );
  }

  private async isBehindEntries(path: string): Promise<boolean> {
    const root = foldersAbove(path).find((folder) => this.change.paths.includes(`${folder}package.json`));
    if (root === undefined) return false;
    if (!this.openScripts.has(root)) this.openScripts.set(root, this.offeredScripts(root));
    const open = await this.openScripts.get(root);
    return !!open?.size && !open.has(path);
  }

  /** A package's entry points and the modules that they pass on whole. None where these are not known. */
  private async offeredScripts(root: string): Promise<Set<string>> {
    const { exports, files, main, types } = fieldsAt(parseJson(await textBefore(this.change, `${root}package.json`)));
    const targets = captures(JSON.stringify([exports, files && main, files && types]), /"([^"]*)"/g).filter((text) =>
      text.includes('.'),
    );
    if (targets.some((target) => /\*|\/$/.test(target))) return new Set();
    const entries = new Set(targets.map(entryName));
    const paths = [...this.change.paths, ...this.change.files.map(({ before }) => before.path)];
    const scripts = paths.filter((path) => path.startsWith(root) && languageOf(path) === 'javascript');
    const open = new Set(
      scripts.filter((path) => isSourceFile(path) && entries.has(entryName(path.slice(root.length)))),
    );
    for (const path of open) {
      const modules = captures(await textBefore(this.change, path), WHOLE_MODULE);
      for (const target of modules.flatMap((module) => this.change.resolver.resolve(path, module))) open.add(target);
    }
    return open;
  }
}

function isPublicGoFile(path: string): boolean {
  return (
    path.endsWith('.go') &&
    isSourceFile(path) &&
    isLibraryFile(path) &&
    !/(^|\/)(internal\/|cmd\/|(main|tools)\.go$)/.test(path)
  );
}

/** What a source file has in common with the file that is built from it: `query` for `dist/query/index.mjs`. */
function entryName(path: string): string {
  const stem = posix.basename(path).replace(/\..*/, '');
  const folder = posix.basename(posix.dirname(path));
  return stem !== 'index' || /^(\.|src|source|lib|dist|build|out|esm?|cjs|types)$/.test(folder) ? stem : folder;
}

/** Nearest first, each with its slash. The last is the root, which is empty. */
function foldersAbove(path: string): string[] {
  return [...path.matchAll(/^|(?<=\/)/g)].map(({ index }) => path.slice(0, index)).reverse();
}
