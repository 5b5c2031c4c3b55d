import { posix } from 'node:path';
import { parse as parseJson } from 'jsonc-parser';
import { parse as parseToml } from 'smol-toml';
import { anyOf, captures } from '../../../common/patterns';
import type { Version } from '../version';
import { fieldsAt } from './fields';
import { iniRequirements, installedPackages, requirements, setupRequirements, type Dependency } from './requirements';

type Reader = (version: Version) => Dependency[];

const LOCAL = /^(?:(?:file|link|portal):|(?=\.{0,2}\/))(.*)/;
const ARCHIVE = /\.(tgz|tar(\.\w+)?|zip|whl)$/;
const GRADLE_ARTIFACT = anyOf(
  /(?<!dependsOn[ (])["'](\w[\w.-]*:[a-zA-Z][\w.-]+)(?::[^"']*)?["']/gm,
  /\b(?:name *[:=]|id *=) *["']([\w.-]+)["'] *, *version|^\s*id[ (]+["']([\w.-]+)["']\)? version/,
);
const MAVEN_ENTRY = /<(?:dependency|plugin|extension|path(?=>\s*<))>/;
const GRADLE_SUBPROJECTS = /\binclude[\s(]+(["'][\w:.-]+["'][\s,]*)+/g;

const READERS: readonly (readonly [RegExp, Reader])[] = [
  [
    /(^|\/)(package|vcpkg|bower|elm)\.json$/,
    ({ text }) => inTables(parseJson(text), /^((dev|peer|optional)D|d)ependencies$/),
  ],
  [/(^|\/)composer\.json$/, ({ text }) => inTables(parseJson(text), /^require(-dev)?$/)],
  [/(^|\/)package\.json$/, redirectedPackages],
  [/(^|\/)(deno|import_?map)\.jsonc?$/, matches(/"(?:npm|jsr):(@?[^@"]+)|"(https:[^@"]+)/g)],
  [
    /(^|\/)((pyproject|Cargo|pixi|gleam)\.toml|Pipfile)$/,
    ({ text }) =>
      inTables(tomlOf(text), /(^|-)(dependencies|packages|requires)$|^(dependency-groups|sources|crates-io)$/),
  ],
  [
    /(requirements|constraints)[^/]*\.(txt|in)$|(^|\/)requirements\/.*\.(txt|in)$/,
    ({ code }) => requirements(code.split('\n')),
  ],
  [/(^|\/)setup\.py$/, setupRequirements],
  [/(^|\/)(setup\.cfg|tox\.ini)$/, iniRequirements],
  [
    /(^|\/)environment\.ya?ml$/,
    ({ code }) => requirements(captures(code.replace(/^[^]*?^dependencies:/m, ''), /^ *- (.+)/gm)),
  ],
  [/(^|\/)go\.mod$/, goModules],
  [/(^|\/)pom\.xml$/, mavenArtifacts],
  [/\.gradle(\.kts)?$|\.versions\.toml$/, gradleArtifacts],
  [/\.gradle(\.kts)?$/, matches(/^\s*\w+[ (]+(?:(libs\.(?!versions)[\w.]+)|kotlin\("([\w-]+)"\)\))/gm)],
  [/\.[cm]?[jt]sx?$/, matches(/^import .*["'](?:https:\/\/|npm:|jsr:)(@?[^@"']+)/gm)],
  [/\.py$/, scriptMetadata],
  [/(^|\/)Gemfile$|\.gemspec$/, gems],
  [
    /\.((cs|fs|vb)proj|props)$|packages\.config$/,
    matches(/<(?:\w*Package(?:Reference|Version) [^>]*Include|package id)="([^"]+)/g),
  ],
  [
    /(^|\/)pubspec\.yaml$/,
    ({ code }) =>
      captures(code, /^\w*dependencies:((?:\n(?: .*)?)*)/gm)
        .flatMap((block) => captures(block, /^ {2}(\w+):/gm))
        .map((name) => ({ name })),
  ],
  [/\.cabal$|(^|\/)DESCRIPTION$/, listedPackages],
  [/\.zig\.zon$/, matches(/\.(\w+) = \.\{\s*\.url\b/g)],
  [/\.sbt$/, matches(/"[\w.-]+" *%{1,3} *"([\w.-]+)" *%/g)],
  [
    /(^|\/)(Podfile|conanfile\.txt|CMakeLists\.txt)$/,
    matches(
      /^\s*pod ["']([\w/.-]+)|^([\w-]+)\/\d|\b(?:find_package|FetchContent_Declare|ExternalProject_Add)\(\s*(\w+)/gm,
    ),
  ],
  [/(^|\/)(Docker|Container)file[\w.-]*$|\.[dD]ockerfile$/, installedPackages],
  [/(^|\/)(docker-)?compose[\w.-]*\.ya?ml$/, matches(/^\s*image: *["']?([\w./-]+)/gm)],
  [/(^|\/)Chart\.yaml$/, matches(/^\s*- name: *["']?([\w-]+)(?=.*\n\s+(?:version|repository):)/gm)],
  [/\.tf$/, matches(/\bsource *= *"(\w[^"?]+)/g)],
  [
    /(^|\/)(MODULE\.bazel|Brewfile|Cartfile|cpanfile)$/,
    matches(/^(?:bazel_dep\(name =|brew|cask|github|requires) ["']([^"']+)/gm),
  ],
  [/(^|\/)(deps\.edn|project\.clj)$/, matches(/([\w./-]+) +(?:\{:(?:mvn|git)|"\d[^"]*"\])/g)],
  [/(^|\/)pnpm-workspace\.yaml$/, matches(/^ +["']?([@\w][\w/.-]*)["']?: *["']?[~^]?\d/gm)],
  [/\.html?$/, matches(/<script\b[^>]*\bsrc=["'](?:https?:)?\/\/([^"'?]+?)(?:[@/]v?\d[^"']*)?["'?]/g)],
  [/(^|\/)mix\.exs$/, matches(/\{:(\w+), *(?:"|git)/g)],
  [/(^|\/)Package\.swift$/, matches(/\.package\([^)]*url: *"([^"]+)/g)],
];

export function listsDependencies(path: string): boolean {
  return READERS.some(([pattern]) => pattern.test(path));
}

/** The outside packages that a manifest names. */
export function dependencies(version: Version): Dependency[] {
  const named = READERS.flatMap(([pattern, read]) => (pattern.test(version.path) ? read(version) : []));
  // uv names a package in one table, and gives its path in another.
  const local = new Set(named.flatMap(({ name, isLocal }) => (isLocal ? plainName(name) : [])));
  return named.filter(({ name, isLocal, source = '' }) =>
    isLocal ? !isOwnCode(source, version.path) : source !== '' || !local.has(plainName(name)),
  );
}

/** Whether a path leads to a folder of the repository, whose code the other rules see. */
function isOwnCode(path: string, manifest: string): boolean {
  return !ARCHIVE.test(path) && !/^[/~]/.test(path) && !posix.join(posix.dirname(manifest), path).startsWith('..');
}

/** The Go modules that a manifest has only because others need them. */
export function indirectModules({ path, text }: Version): string[] {
  return path.endsWith('go.mod') ? captures(text, /(\S+?)(?:\/v\d+)? v\S+ \/\/ indirect/g) : [];
}

/** `PyYAML`, `py_yaml` and `py.yaml` differ only in ways that registries ignore. */
export function plainName(name: string): string {
  return name.toLowerCase().replace(/[_.]/g, '-');
}

/** From the tables and lists, at any depth, whose name fits. */
function inTables(value: unknown, isWanted: RegExp): Dependency[] {
  return Object.entries(fieldsAt(value)).flatMap(([key, inner]) => {
    if (!isWanted.test(key)) {
      return /^(scripts|setuptools|wheel|overrides|metadata)$/.test(key) ? [] : inTables(inner, isWanted);
    }
    if (Array.isArray(inner)) return key === 'packages' ? [] : requirements(inner);
    return Object.entries(fieldsAt(inner)).flatMap(([name, wanted]) =>
      Array.isArray(wanted) ? requirements(wanted) : entry(name, wanted),
    );
  });
}

function entry(name: string, wanted: unknown): Dependency[] {
  const { path, workspace, git, url, package: real } = fieldsAt(wanted);
  const written = typeof wanted === 'string' ? wanted : '';
  if (workspace || written.startsWith('workspace:') || /^(python|php)$/.test(name)) return [];
  const local = path ?? LOCAL.exec(written)?.[1];
  if (typeof local === 'string') return [{ name, source: local, isLocal: true }];
  const source = [git, url, wanted].find(
    (part) => typeof part === 'string' && (part !== wanted || /\/|^npm:/.test(part)),
  );
  // Cargo may know a package by another name.
  return [
    {
      name: typeof real === 'string' ? real : name,
      source: (source as string | undefined)?.replace(/#.*|@[~^\d][^/]*$/, ''),
    },
  ];
}

function goModules(version: Version): Dependency[] {
  const { text } = version;
  // What is marked indirect comes along with a module that is listed anyway, unless it provides a tool.
  const required = captures(text, /^(?:require |\t| +)([\w.-]+\.\w+\/\S+) v\S+(?!.*(?:\/\/ indirect|=>))/gm);
  const toolLines = captures(text, /^tool (\([^)]*|.*)/gm).join(' ');
  const ofTools = indirectModules(version).filter((name) => toolLines.includes(name));
  const replaced = captures(text, /=> ([\w-]+\.\w+\/\S+) v/g);
  const folders = new Map(
    Array.from(text.matchAll(/(\S+) (?:v\S+ )?=> (\.{0,2}\/\S*|\.{1,2}$)/gm), ([, name, folder]) => [name, folder]),
  );
  return [...required, ...ofTools, ...replaced].map((name) => ({
    name: name.replace(/\/v\d+$/, ''),
    source: folders.get(name),
    isLocal: folders.has(name),
  }));
}

/** An override may swap any package, however deep, for another. */
function redirectedPackages({ text }: Version): Dependency[] {
  const manifest: unknown = parseJson(text);
  const tables = [
    fieldsAt(manifest, 'overrides'),
    fieldsAt(manifest, 'resolutions'),
    fieldsAt(manifest, 'pnpm', 'overrides'),
  ];
  return tables
    .flatMap(Object.entries<unknown>)
    .flatMap(([name, wanted]) => entry(name, wanted).filter(({ source }) => source));
}

/** What a Python script asks for in its first comment. */
function scriptMetadata({ text }: Version): Dependency[] {
  const [block] = captures(text, /^# \/{3} script\n([^]*?)^# \/{3}$/gm);
  return block ? inTables(tomlOf(block.replace(/^# ?/gm, '')), /^dependencies$/) : [];
}

function gradleArtifacts({ path, code }: Version): Dependency[] {
  const outside = path.includes('settings.gradle') ? code.replace(GRADLE_SUBPROJECTS, '') : code;
  return captures(outside, GRADLE_ARTIFACT).map((name) => ({ name }));
}

function mavenArtifacts({ code }: Version): Dependency[] {
  const tagIn = (xml: string, tag: string): string | undefined => new RegExp(`<${tag}>(.*?)<`).exec(xml)?.[1];
  const [head = '', ...entries] = code.replace(/<exclusions>[^]*?<\/exclusions>/g, '').split(MAVEN_ENTRY);
  return entries.flatMap((entry) => {
    const [own = ''] = entry.split(/<configuration>|<\/(?:dependency|plugin|extension|path)>/);
    const isAsProject = (tag: string): boolean =>
      [tagIn(head, tag) ?? '', `\${project.${tag}}`].includes(tagIn(own, tag) ?? 'none');
    const [name, group] = [tagIn(own, 'artifactId'), tagIn(own, 'groupId')];
    const isModule = group?.startsWith('${project.') || (isAsProject('groupId') && isAsProject('version'));
    return !name || isModule ? [] : { name, source: group === 'org.apache.maven.plugins' ? undefined : group };
  });
}

/** Cabal and R list packages with commas between them. */
function listedPackages({ text }: Version): Dependency[] {
  const lists = captures(text, /(?:build-depends|^Imports|^Depends|^Suggests):(.*(?:\n +[^:\n]+$)*)/gm);
  return lists.flatMap((list) => captures(list, /(?:^|,)\s*([a-zA-Z][\w.-]*)/g)).map((name) => ({ name }));
}

function gems({ code }: Version): Dependency[] {
  const named = code.matchAll(
    /(?:^\s*gem|_dependency)[ (]+["']([\w.-]+)(?:.*\b(?:git|github|source): *["']([^"']+))?/gm,
  );
  return Array.from(named, ([, name = '', source]) => ({ name, source }));
}

function matches(pattern: RegExp): Reader {
  return ({ code }) => captures(code, pattern).map((name) => ({ name }));
}

/** A manifest that does not parse names nothing, and fails the gates. */
function tomlOf(text: string): unknown {
  try {
    return parseToml(text);
  } catch {
    return undefined;
  }
}
