const { readdirSync, readFileSync } = require('node:fs');
const path = require('node:path');
const globals = require('globals');

const PLACES = [
  'builtin',
  'browser',
  'node',
  'worker',
  'serviceworker',
  'sharedWorker',
  'audioWorklet',
  'paintWorklet',
  'webextensions',
  'greasemonkey',
  'denoBuiltin',
  'bunBuiltin',
  'react-native',
  'vue',
  'svelte',
  'chai',
  'jest',
  'vitest',
  'mocha',
  'jasmine',
  'qunit',
  'jquery',
];

const libraries = path.dirname(require.resolve('typescript'));
const types = readdirSync(libraries)
  .filter((file) => /^lib\..*\.d\.ts$/.test(file))
  .flatMap(
    (file) => readFileSync(path.join(libraries, file), 'utf8').match(/(?<=^(interface|type|declare \w+) )\w+/gm) ?? [],
  );

const names = new Set([...PLACES.flatMap((place) => Object.keys(globals[place])), ...types]);

module.exports = ` ${[...names].join(' ')} `;
