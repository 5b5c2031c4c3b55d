import { bm25, relative } from '../memory/search';
import { queryOf } from '../memory/terms';
import type { CodeIndex } from './code-index';
import type { Signal } from './signals';

/** Of the best path's score. */
const LEAST_MATCH = 0.6;

/** How well each file's path matches a module's name. */
export function moduleSignal(index: CodeIndex, module: string): Signal {
  return relative(bm25(index.fields.path, queryOf([[module, 1]])));
}

/** The source files whose paths bear a module's name. */
export function moduleFiles(index: CodeIndex, module: string): string[] {
  const signal = moduleSignal(index, module);
  return index.paths.filter((_, file) => (signal[file] ?? 0) >= LEAST_MATCH && index.facts[file]?.kind === 'source');
}
