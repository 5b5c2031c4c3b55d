import type { Tree } from 'web-tree-sitter';
import { copyTree, type CopiedTree } from './copy-tree';
import { editsBetween } from './edits';
import { grammarOf } from './languages';
import { Lines } from './lines';
import { loadGrammar, type LoadedGrammar } from './tree-sitter';

/** A longer file is generated or data, and is treated as plain text. */
const MAX_PARSED_CHARS = 1_000_000;
/** So is one that is nested deeper, which would exhaust the stack of whatever walks it. */
const MAX_DEPTH = 500;

/** JSX in a `.js` file, of the kind that JavaScript's own grammar fails on. */
const RESERVED_ATTRIBUTE = /\s(class|for)=["'{]/;

export interface SyntaxTree extends CopiedTree {
  readonly source: Lines;
  /** No proof of broken code: the grammars lag behind their languages. */
  readonly hasErrors: boolean;
}

/** Undefined where the file has no grammar or is past a limit. With `shallow`, function bodies have no children. */
export async function parse(path: string, text: string, { shallow = false } = {}): Promise<SyntaxTree | undefined> {
  const grammar = await grammarFor(path, text);
  const tree = grammar?.parser.parse(text);
  if (!grammar || !tree) return undefined;
  const parsed = copied(grammar, tree, new Lines(text), shallow);
  tree.delete();
  return parsed;
}

/** Two texts of one file. Of the second, only what differs from the first is parsed. */
export async function parseBoth(path: string, first: string, second: string): Promise<(SyntaxTree | undefined)[]> {
  const grammar = await grammarFor(path, first, second);
  const firstTree = grammar?.parser.parse(first);
  if (!grammar || !firstTree) return [await parse(path, first), await parse(path, second)];
  const [from, to] = [new Lines(first), new Lines(second)];
  const parsed = copied(grammar, firstTree, from);
  const secondTree = reparsed(grammar, firstTree, from, to) ?? grammar.parser.parse(second);
  const trees = [parsed, secondTree ? copied(grammar, secondTree, to) : undefined];
  firstTree.delete();
  secondTree?.delete();
  return trees;
}

/** Undefined where either text has errors: how tree-sitter recovers from one depends on what it reuses. */
function reparsed({ library, parser }: LoadedGrammar, tree: Tree, from: Lines, to: Lines): Tree | undefined {
  if (tree.rootNode.hasError) return undefined;
  for (const edit of editsBetween(from, to)) tree.edit(new library.Edit(edit));
  const edited = parser.parse(to.text, tree);
  if (edited && !edited.rootNode.hasError) return edited;
  edited?.delete();
  return undefined;
}

async function grammarFor(path: string, ...texts: string[]): Promise<LoadedGrammar | undefined> {
  const named = grammarOf(path);
  const grammar = named === 'javascript' && texts.some((text) => RESERVED_ATTRIBUTE.test(text)) ? 'tsx' : named;
  const isParsed = texts.every((text) => text !== '' && text.length <= MAX_PARSED_CHARS);
  return grammar && isParsed ? loadGrammar(grammar) : undefined;
}

function copied({ wasm }: LoadedGrammar, tree: Tree, source: Lines, shallow = false): SyntaxTree | undefined {
  const copy = copyTree(wasm, tree, source, shallow);
  return copy.depth > MAX_DEPTH ? undefined : { ...copy, source, hasErrors: tree.rootNode.hasError };
}
