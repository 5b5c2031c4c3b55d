#!/usr/bin/env node
// Scripts and hooks call these commands in loops, and most of their time is start-up. So they have small bundles
// of their own, which the build compiles ahead. Another version of Node ignores the compiled code.
const { readFileSync } = require('node:fs');
const path = require('node:path');
const { Script } = require('node:vm');

const BUNDLES = { list: 'ledger', next: 'ledger', set: 'ledger', add: 'ledger', check: 'check' };

const command = process.argv[2];
if (Object.hasOwn(BUNDLES, command)) {
  const filename = path.join(__dirname, `${BUNDLES[command]}.js`);
  const cachedData = readFileSync(`${filename}.cache`);
  const main = new Script(readFileSync(filename, 'utf8'), { filename, cachedData }).runInThisContext();
  // The ledger's commands end before V8's optimiser pays for itself. Set any earlier, this spoils the compiled code.
  if (BUNDLES[command] === 'ledger') require('node:v8').setFlagsFromString('--no-opt');
  main(require, __filename, __dirname);
} else {
  import('./main.mjs');
}
