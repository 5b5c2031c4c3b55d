const globals = require('globals');

const PLACES = [
  'builtin',
  'browser',
  'node',
  'worker',
  'serviceworker',
  'webextensions',
  'jest',
  'vitest',
  'mocha',
  'jasmine',
  'qunit',
  'jquery',
];

module.exports = [...new Set(PLACES.flatMap((place) => Object.keys(globals[place])))];
