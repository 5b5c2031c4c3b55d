const { readdirSync, readFileSync } = require('node:fs');
const path = require('node:path');

/** The text of every file under one of this project's folders, by its path from that folder. */
module.exports = function readFolder(name) {
  const root = path.join(__dirname, '..', name);
  const files = readdirSync(root, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => path.join(entry.parentPath, entry.name))
    .sort();
  return Object.fromEntries(
    files.map((file) => [path.relative(root, file).replaceAll(path.sep, '/'), readFileSync(file, 'utf8')]),
  );
};
