// Loads tree-sitter and its grammars, each once and only when it is needed.
import type * as TreeSitter from 'web-tree-sitter';
import { giveWay } from '../common/pace';
import type { WalkFunctions } from './copy-tree';
import { grammarOf, type Grammar } from './languages';

interface Runtime {
  readonly library: typeof TreeSitter;
  readonly wasm: WalkFunctions;
}

export interface LoadedGrammar extends Runtime {
  readonly parser: TreeSitter.Parser;
}

let runtime: Promise<Runtime> | undefined;
const grammars = new Map<Grammar, Promise<LoadedGrammar>>();

export function loadGrammar(grammar: Grammar): Promise<LoadedGrammar> {
  const loading = grammars.get(grammar) ?? startGrammar(grammar);
  grammars.set(grammar, loading);
  return loading;
}

/** For a caller that must wait for these files anyway. A grammar is compiled only as it first parses. */
export async function warmUpFor(paths: readonly string[]): Promise<void> {
  for (const grammar of new Set(paths.flatMap((path) => grammarOf(path) ?? []))) {
    // Between the steps, the caller can start whatever it waits for next.
    await loadRuntime().then(giveWay);
    const { parser } = await loadGrammar(grammar);
    await giveWay();
    parser.parse('a = b(c)')?.delete();
  }
}

function loadRuntime(): Promise<Runtime> {
  return (runtime ??= startRuntime());
}

async function startGrammar(grammar: Grammar): Promise<LoadedGrammar> {
  const [{ library, wasm }, bytes] = await Promise.all([loadRuntime(), bytesOf(grammar)]);
  return { library, wasm, parser: new library.Parser().setLanguage(await library.Language.load(bytes)) };
}

async function startRuntime(): Promise<Runtime> {
  const [imported, wasmBinary] = await Promise.all([import('web-tree-sitter'), bytesOf('runtime')]);
  // A bundle gives a CommonJS library's exports as its default.
  const library = (imported as { default?: typeof TreeSitter }).default ?? imported;
  // Emscripten adds the functions that it exports to the options.
  const options = { wasmBinary, locateFile: (name: string) => name };
  await library.Parser.init(options);
  return { library, wasm: options as typeof options & WalkFunctions };
}

async function bytesOf(name: Grammar | 'runtime'): Promise<Uint8Array> {
  return new Uint8Array((await import('#embedded/grammars')).default[name]);
}
