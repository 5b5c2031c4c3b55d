import { promisify } from 'node:util';
import { gunzip } from 'node:zlib';
import type * as TreeSitter from 'web-tree-sitter';
import { FUNCTIONS, grammarOf, type Grammar } from './languages';
import { Lines } from './lines';
import { SyntaxNode } from './node';

/** A longer file is generated or data, and is treated as plain text. */
const MAX_PARSED_CHARS = 1_000_000;

export interface SyntaxTree {
  readonly root: SyntaxNode;
  /** All but the root, in document order. */
  readonly nodes: readonly SyntaxNode[];
  /** No proof of broken code: the grammars lag behind their languages. */
  readonly hasErrors: boolean;
}

let runtime: Promise<typeof TreeSitter> | undefined;
const parsers = new Map<Grammar, Promise<TreeSitter.Parser>>();

/** Undefined where the file's language has no grammar. With `shallow`, function bodies have no children. */
export async function parse(path: string, text: string, { shallow = false } = {}): Promise<SyntaxTree | undefined> {
  const grammar = grammarOf(path);
  if (!grammar || text.length > MAX_PARSED_CHARS) return undefined;
  const loading = parsers.get(grammar) ?? loadParser(grammar);
  parsers.set(grammar, loading);
  const tree = (await loading).parse(text);
  if (!tree) return undefined;
  const cursor = tree.walk();
  try {
    return { ...copyTree(cursor, new Lines(text), shallow), hasErrors: tree.rootNode.hasError };
  } finally {
    cursor.delete();
    tree.delete();
  }
}

/** Starts the part that all grammars share, for a caller that has something else to wait for meanwhile. */
export function prepareToParse(): Promise<typeof TreeSitter> {
  return (runtime ??= loadRuntime());
}

async function loadParser(grammar: Grammar): Promise<TreeSitter.Parser> {
  const [{ Language, Parser }, wasm] = await Promise.all([prepareToParse(), unpack(grammar)]);
  return new Parser().setLanguage(await Language.load(wasm));
}

async function loadRuntime(): Promise<typeof TreeSitter> {
  const [library, wasmBinary] = await Promise.all([import('web-tree-sitter'), unpack('runtime')]);
  // A bundle gives a CommonJS library's exports as its default.
  const treeSitter = (library as { default?: typeof TreeSitter }).default ?? library;
  await treeSitter.Parser.init({ wasmBinary, locateFile: (name: string) => name });
  return treeSitter;
}

async function unpack(name: Grammar | 'runtime'): Promise<Uint8Array> {
  const { default: packed } = await import('#embedded/grammars');
  return new Uint8Array(await promisify(gunzip)(Buffer.from(packed[name], 'base64'), { chunkSize: 1 << 21 }));
}

function copyTree(cursor: TreeSitter.TreeCursor, source: Lines, shallow: boolean): Pick<SyntaxTree, 'root' | 'nodes'> {
  const nodes: SyntaxNode[] = [];
  const root = new SyntaxNode(source, cursor.nodeType, undefined, 0, source.text.length, undefined);
  let parent: SyntaxNode | undefined = cursor.gotoFirstChild() ? root : undefined;
  while (parent) {
    if (cursor.nodeIsNamed) {
      const role = cursor.currentFieldName ?? undefined;
      const node: SyntaxNode = new SyntaxNode(
        source,
        cursor.nodeType,
        role,
        cursor.startIndex,
        cursor.endIndex,
        parent,
      );
      parent.children.push(node);
      nodes.push(node);
      const isLeftOut = shallow && role === 'body' && parent.is(FUNCTIONS);
      if (!isLeftOut && cursor.gotoFirstChild()) {
        parent = node;
        continue;
      }
    }
    while (parent && !cursor.gotoNextSibling()) {
      cursor.gotoParent();
      parent = parent.parent;
    }
  }
  return { root, nodes };
}
