#!/usr/bin/env node
// Scripts call the ledger's commands in loops, and most of their time is start-up. So they have a small bundle
// of their own, which the build compiles ahead. Another version of Node ignores the compiled code.
const { readFileSync } = require('node:fs');
const path = require('node:path');
const { Script } = require('node:vm');

if (['list', 'next', 'set', 'add'].includes(process.argv[2])) {
  const filename = path.join(__dirname, 'ledger.js');
  const cachedData = readFileSync(`${filename}.cache`);
  new Script(readFileSync(filename, 'utf8'), { filename, cachedData }).runInThisContext()(require, __filename);
} else {
  import('./main.mjs');
}
