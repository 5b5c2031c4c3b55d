#!/usr/bin/env node
// Most of a command's time is start-up. So the program is split into chunks that load on demand, each with the code
// that the build compiled for it. Another version of Node ignores that code and compiles its own.
const { readFileSync } = require('node:fs');
const path = require('node:path');
const { Script } = require('node:vm');

/** V8's features that these commands do not gain from, most because they end too soon. */
const UNPROFITABLE = new Map([
  ...['list', 'next', 'set', 'add', 'review'].map((command) => [command, ['opt', 'incremental-marking']]),
  // Its heap stays small, and no window waits for it.
  ['run', ['incremental-marking']],
  ['check', ['turbo-inlining', 'wasm-tier-up', 'wasm-dynamic-tiering', 'regexp-tier-up']],
]);

const features = UNPROFITABLE.get(process.argv[2]);
const chunks = new Map();
let depth = 0;

/** V8 takes compiled code, Node's own too, only under the flags that it was compiled with. */
function load(name) {
  if (chunks.has(name)) return chunks.get(name).exports;
  if (depth++ === 0) switchFeatures('--');
  try {
    return name.startsWith('./') ? runChunk(name) : require(name);
  } finally {
    if (--depth === 0) switchFeatures('--no-');
  }
}

function runChunk(name) {
  const filename = path.join(__dirname, name);
  const script = new Script(readFileSync(filename, 'utf8'), {
    filename,
    cachedData: readFileSync(`${filename}.cache`),
  });
  const module = { exports: {} };
  chunks.set(name, module);
  script.runInThisContext()(load, module, __dirname, filename);
  return module.exports;
}

function switchFeatures(prefix) {
  if (features) require('node:v8').setFlagsFromString(features.map((feature) => prefix + feature).join(' '));
}

// Left to itself, Node would first take its heap apart.
if (features) process.once('beforeExit', () => process.exit());
load('./main.js');
