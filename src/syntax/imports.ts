// Imports are found in the text, with no grammar, so that a whole repository can be indexed quickly.
import { posix } from 'node:path';
import { groupBy } from '../common/group-by';
import { captures } from '../common/patterns';
import { languageOf, type CodeLanguage } from './languages';

const JS_IMPORT = /\b(?:from|import|require)\s*\(?\s*['"]([^'"\s]+)['"]/g;
const JS_ENDINGS = ['.ts', '.tsx', '.js', '.jsx', '.mjs', '.cjs', '.mts', '.cts', '.d.ts', '.json', '.vue', '.svelte'];
const PYTHON_ENDINGS = ['.py', '/__init__.py', '.pyi', '/__init__.pyi', '.pyx'];

const FINDERS: Record<CodeLanguage, (text: string) => string[]> = {
  javascript: (text) => captures(text, JS_IMPORT),
  python: (text) => [
    ...captures(text, /^[ \t]*import +([\w., ]+)/gm).flatMap(listedNames),
    // In `from a import b`, b may be a module too.
    ...[...text.matchAll(/^[ \t]*from +([\w.]+) +import +(\([^()]*\)|.*)/gm)].flatMap(([, module = '', names = '']) => [
      module,
      ...listedNames(names).map((name) => (module.endsWith('.') ? module + name : `${module}.${name}`)),
    ]),
  ],
  go: (text) => captures(text, /^import\s*(\([^()]*\)|.*)/gm).flatMap((block) => captures(block, /"([^"]+)"/g)),
  rust: (text) => [
    ...captures(text, /^[ \t]*(?:pub\S* )?use ((?:\w+::)*\w+)/gm),
    ...captures(text, /^[ \t]*(?:pub\S* )?mod (\w+);/gm).map((name) => `self::${name}`),
  ],
  java: (text) => captures(text, /^import (?:static )?([\w.]*\w)/gm),
};

/** What a file imports, as it is written there: `./cart.js`, `shop.billing`, `crate::queue`. */
export function importsOf(path: string, text: string): string[] {
  const language = importLanguageOf(path);
  return language ? [...new Set(FINDERS[language](text))] : [];
}

/** Finds the files that imports name among a repository's paths. Make one and ask it many times. */
export class ImportResolver {
  private byName?: Map<string, string[]>;
  private goPackages?: Map<string, string[]>;

  constructor(private readonly paths: Pick<ReadonlySet<string>, 'has' | 'keys'>) {}

  /** One file, or all of a Go package's; none for what lies outside the repository. */
  resolve(from: string, specifier: string): string[] {
    const language = importLanguageOf(from);
    if (language === 'go') return this.goPackage(specifier);
    const file = language && this[language](from, specifier);
    return file ? [file] : [];
  }

  /** The file that a JavaScript import of this path from the root would load. */
  scriptAt(path: string): string | undefined {
    return scriptCandidates(path).find((candidate) => this.paths.has(candidate));
  }

  private javascript(from: string, specifier: string): string | undefined {
    if (specifier.startsWith('.')) return this.scriptAt(posix.join(posix.dirname(from), specifier));
    const aliased = /^(?:[@~#]\/|\$(?=lib\/)|(?=src\/))(.+)/.exec(specifier)?.[1];
    if (!aliased) return undefined;
    // An alias most often starts at a package's root or its `src`.
    const isRoot = (folder: string): boolean => {
      const top = folder.replace(/\b(src|app)\/$/, '');
      return from.startsWith(top) && (top === '' || this.paths.has(`${top}package.json`));
    };
    const endings = scriptCandidates(aliased);
    return this.nearest(from, endings, isRoot) ?? this.nearest(from, endings);
  }

  private python(from: string, specifier: string): string | undefined {
    const dots = /^\.*/.exec(specifier)?.[0].length ?? 0;
    const module = specifier.slice(dots).replaceAll(' ', '').replaceAll('.', '/');
    if (dots > 0) {
      const stem = posix.join(posix.dirname(from), '../'.repeat(dots - 1), module);
      return PYTHON_ENDINGS.map((ending) => posix.normalize(stem + ending)).find((path) => this.paths.has(path));
    }
    const endings = PYTHON_ENDINGS.map((ending) => module + ending);
    // An absolute import starts outside any package.
    const isRoot = (folder: string): boolean => !this.paths.has(`${folder}__init__.py`);
    const isNearRoot = (folder: string): boolean => isRoot(folder) && from.startsWith(folder.replace(/\bsrc\/$/, ''));
    return this.nearest(from, endings, isNearRoot) ?? this.nearest(from, endings, isRoot);
  }

  private rust(from: string, specifier: string): string | undefined {
    const [first = '', ...rest] = specifier.split('::');
    const own = from.replace(/(\/(mod|lib|main))?\.rs$/, '');
    const roots: Record<string, string | undefined> = {
      crate: /^(.*\/)?src(?=\/)/.exec(from)?.[0],
      self: own,
      super: posix.dirname(own),
    };
    const root = Object.hasOwn(roots, first) ? roots[first] : undefined;
    if (root === undefined) return undefined;
    return prefixesOf([root, ...rest])
      .flatMap((stem) => [`${stem}.rs`, `${stem}/mod.rs`, `${stem}/lib.rs`])
      .find((path) => path !== from && this.paths.has(path));
  }

  private java(from: string, specifier: string): string | undefined {
    const endings = prefixesOf(specifier.split('.')).map((stem) => `${stem}.java`);
    return this.nearest(from, endings);
  }

  private goPackage(specifier: string): string[] {
    const isPackageFile = (path: string): boolean => path.endsWith('.go') && !path.endsWith('_test.go');
    this.goPackages ??= groupBy([...this.paths.keys()].filter(isPackageFile), (path) => posix.dirname(path));
    const parts = specifier.split('/');
    const folders = parts.slice(1).map((_, index) => parts.slice(index + 1).join('/'));
    return folders.map((folder) => this.goPackages?.get(folder)).find(Boolean) ?? [];
  }

  /** Of the paths with the first ending that any has, the one that shares most folders with `from`. */
  private nearest(from: string, endings: string[], isRoot?: (folder: string) => boolean): string | undefined {
    this.byName ??= groupBy(this.paths.keys(), lastPart);
    for (const ending of endings) {
      const matches = (this.byName.get(lastPart(ending)) ?? []).filter(
        (path) => (path === ending || path.endsWith(`/${ending}`)) && (isRoot?.(path.slice(0, -ending.length)) ?? true),
      );
      if (matches.length > 0) return matches.reduce((a, b) => (sharedLength(from, b) > sharedLength(from, a) ? b : a));
    }
    return undefined;
  }
}

function importLanguageOf(path: string): CodeLanguage | undefined {
  return /\.(vue|svelte|astro)$/.test(path) ? 'javascript' : languageOf(path);
}

function scriptCandidates(path: string): string[] {
  // TypeScript imports name the file that the compiler will write.
  const typed = ['.$1ts$2', '.$1tsx', '.d.$1ts'].map((ending) => path.replace(/\.([cm]?)js(x?)$/, ending));
  const stems = [path, posix.join(path, 'index')];
  return [path, ...typed, ...stems.flatMap((stem) => JS_ENDINGS.map((ending) => stem + ending))];
}

/** A file's name, with its folder's where many files have that name. */
function lastPart(path: string): string {
  const slash = path.lastIndexOf('/');
  const isCommon = path.startsWith('index.', slash + 1) || path.startsWith('__init__.', slash + 1);
  return path.slice((isCommon ? path.lastIndexOf('/', slash - 1) : slash) + 1);
}

/** Longest first. */
function prefixesOf(parts: readonly string[]): string[] {
  return parts.map((_, index) => parts.slice(0, parts.length - index).join('/'));
}

function sharedLength(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}

function listedNames(list: string): string[] {
  return captures(list.replace(/#.*/g, ''), /(?:^|[(,])\s*([\w.]+)/g);
}
