const { readdirSync, readFileSync } = require('node:fs');
const path = require('node:path');

const OBJECTS = ['Array', 'String', 'Number', 'Map', 'Set', 'Date', 'Promise', 'Object'];
const NAMESPACES = ['Math', 'JSON', 'Reflect'];
const NODE_MODULES = `assert child_process crypto fs fs/promises http https os path querystring readline
  timers/promises url util zlib`.split(/\s+/);

/** Real, but too new for the type declarations here, or missing from them. */
const UNDECLARED = {
  Math: 'sumPrecise',
  JSON: 'rawJSON isRawJSON',
  Date: 'toGMTString getYear setYear',
  PromiseConstructor: 'allKeyed allSettledKeyed',
  'node:assert': 'partialDeepStrictEqual',
  'node:crypto': 'decapsulate encapsulate randomUUIDv7 argon2 argon2Sync',
  'node:fs': 'promises mkdtempDisposableSync glob globSync',
  'node:fs/promises': 'mkdtempDisposable glob',
  'node:http': 'setGlobalProxyFromEnv',
  'node:querystring': 'unescapeBuffer',
  'node:readline': 'promises',
  'node:url': 'resolveObject fileURLToPathBuffer',
  'node:util': 'types diff getCallSites setTraceSigInt getSystemErrorMessage convertProcessSignalToExitCode',
  'node:zlib': `codes createZipArchive createZipArchiveSync zipFiles getMaxZipContentSize setMaxZipContentSize
    createZstdCompress createZstdDecompress zstdCompress zstdCompressSync zstdDecompress zstdDecompressSync`,
};

const read = (...parts) => readFileSync(path.join(...parts), 'utf8');
const found = (text, pattern) => Array.from(text.matchAll(pattern), ([, name]) => name);

function scriptObjects() {
  const folder = path.dirname(require.resolve('typescript'));
  const files = readdirSync(folder).filter((file) => /^lib\.es.*\.d\.ts$/.test(file));
  const text = files.map((file) => read(folder, file)).join('\n');
  const membersOf = (name) =>
    found(text, new RegExp(`^(?:interface|declare namespace) ${name}\\b.*\\{\\r?\\n([^]*?)^\\}`, 'gm')).flatMap(
      (body) => found(body, /^ {4}(?:readonly |function )?(\w+)/gm),
    );
  const names = [...NAMESPACES, ...OBJECTS.flatMap((name) => [name, `${name}Constructor`])];
  const inherited = (name) => (name.endsWith('Constructor') ? ['Object', 'Function'] : ['Object']);
  return names.map((name) => [name, [name, ...inherited(name)].flatMap(membersOf)]);
}

/** Every name that a module's declarations give, at any depth: too many does no harm. */
function nodeModules() {
  const folder = path.dirname(require.resolve('@types/node/package.json'));
  const declared =
    /^\s*(?:export |static |readonly )*(?:(?:function|const|let|var|class|namespace|import) )?(\w+)(?=[(<:,]| [={]| extends)/gm;
  return NODE_MODULES.map((name) => [`node:${name}`, found(read(folder, `${name}.d.ts`), declared)]);
}

const python = read(__dirname, 'python-library.txt').trim().split(/\r?\n/);
const script = [...scriptObjects(), ...nodeModules()];

module.exports = {
  python: Object.fromEntries(
    python.map((line) => line.split(/ (.*)|$/, 2)).map(([owner, names = '']) => [owner, names]),
  ),
  javascript: Object.fromEntries(
    script.map(([owner, names]) => [
      owner,
      [...new Set(names), UNDECLARED[owner] ?? ''].join(' ').replace(/\s+/g, ' '),
    ]),
  ),
};
