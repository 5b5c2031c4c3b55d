#!/usr/bin/env node
// Most of a command's time is start-up. So the program is split into chunks that load on demand, each with the code
// that the build compiled for it. Another version of Node ignores that code and compiles its own.
const { readFileSync } = require('node:fs');
const path = require('node:path');
const { Script } = require('node:vm');

/** V8's features that these commands end too soon to gain from. */
const UNPROFITABLE = new Map([
  ...['list', 'next', 'set', 'add', 'review'].map((command) => [command, ['opt', 'incremental-marking']]),
  ['check', ['wasm-tier-up', 'wasm-dynamic-tiering', 'regexp-tier-up']],
]);

const features = UNPROFITABLE.get(process.argv[2]) ?? [];
const chunks = new Map();

function load(name) {
  if (!name.startsWith('./')) return withUsualFlags(() => require(name));
  if (!chunks.has(name)) {
    const filename = path.join(__dirname, name);
    const options = { filename, cachedData: readFileSync(`${filename}.cache`) };
    const script = withUsualFlags(() => new Script(readFileSync(filename, 'utf8'), options));
    chunks.set(name, { exports: {} });
    script.runInThisContext()(load, chunks.get(name), __dirname, filename);
  }
  return chunks.get(name).exports;
}

/** V8 takes compiled code, Node's own too, only under the flags that it was compiled with. */
function withUsualFlags(work) {
  switchFeatures('--');
  try {
    return work();
  } finally {
    switchFeatures('--no-');
  }
}

function switchFeatures(prefix) {
  for (const feature of features) require('node:v8').setFlagsFromString(prefix + feature);
}

load('./main.js');
