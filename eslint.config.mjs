import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import obsidian from 'eslint-plugin-obsidianmd';
import globals from 'globals';
import typescript from 'typescript-eslint';

/** The folders of src/. Each may import only from the rows below its own. */
const LAYERS = [
  ['plugin', 'cli', 'mcp'],
  ['cluster'],
  ['engine'],
  ['review'],
  ['landing', 'attempt'],
  ['verify'],
  ['agents'],
  ['context'],
  ['workspace'],
  ['memory', 'skills'],
  ['schedule'],
  ['ledger'],
  ['journal', 'syntax'],
  ['settings'],
  ['i18n', 'common'],
];

function forbiddenFolders(folder, row) {
  // The command line is the one program that starts the MCP server and joins a cluster.
  if (folder === 'cli') return ['plugin'];
  return LAYERS.slice(0, Math.max(row, 1) + 1)
    .flat()
    .filter((other) => other !== folder);
}

const importDirection = LAYERS.flatMap((folders, row) =>
  folders.map((folder) => {
    const upward = `^(\\.\\.\\u002F)+(${forbiddenFolders(folder, row).join('|')})\\u002F`;
    const source = folder === 'plugin' ? upward : `${upward}|^obsidian$`;
    // A selector, since no-restricted-imports does not see import().
    const selector = `:matches(ImportDeclaration, ImportExpression, ExportNamedDeclaration, ExportAllDeclaration)[source.value=/${source}/]`;
    const message = `src/${folder} may import only from the layers below it: see docs/architecture.md.`;
    return { files: [`src/${folder}/**`], rules: { 'no-restricted-syntax': ['error', { selector, message }] } };
  }),
);

export default defineConfig(
  { ignores: ['dist/', 'main.js', '.cache/', 'samples/', 'reins-demo*/', 'test/**/cases/'] },
  js.configs.recommended,
  { languageOptions: { globals: globals.node } },
  { files: ['{test,bench}/**/*.{ts,tsx}', 'embedded/*.cts'], extends: [typescript.configs.recommended] },
  { files: ['{test,bench}/**'], languageOptions: { globals: { ...globals.jest, ...globals.browser } } },
  {
    files: ['src/plugin/**/*.{ts,tsx}'],
    extends: [obsidian.configs.recommended.filter(({ files }) => !files?.includes('package.json'))],
  },
  {
    files: ['src/**/*.{ts,tsx}'],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    rules: {
      eqeqeq: 'error',
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-non-null-assertion': 'error',
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }],
    },
  },
  importDirection,
);
