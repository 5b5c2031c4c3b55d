import type { Tree } from 'web-tree-sitter';
import { FUNCTIONS } from './languages';
import type { Lines } from './lines';
import { SyntaxNode } from './node';

type CursorCall =
  | 'new'
  | 'delete'
  | `goto_${'first_child' | 'next_sibling' | 'parent'}`
  | `current_${'node_is_named' | 'node_type_id' | 'field_id'}`
  | `${'start' | 'end'}_index`;

/**
 * Tree-sitter's WebAssembly functions for walking a tree, which keep the cursor in a buffer of theirs. `TreeCursor`
 * wraps them, but copies the cursor in and out around each call, and so a walk takes as long as the parse.
 */
export type WalkFunctions = Record<`_ts_tree_${'root_node' | `cursor_${CursorCall}`}_wasm`, (tree: number) => number>;

export interface CopiedTree {
  readonly root: SyntaxNode;
  /** All but the root, in document order. */
  readonly nodes: readonly SyntaxNode[];
  /** How far down the nodes are nested. */
  readonly depth: number;
}

/** The tree's named nodes, in ordinary memory. With `shallow`, function bodies have no children. */
export function copyTree(wasm: WalkFunctions, tree: Tree, source: Lines, shallow: boolean): CopiedTree {
  const { 0: address, language } = tree as Tree & { 0: number };
  const nodes: SyntaxNode[] = [];
  const root = new SyntaxNode(source, tree.rootNode.type, undefined, 0, source.text.length, undefined);
  const nodeAtCursor = (parent: SyntaxNode): SyntaxNode =>
    new SyntaxNode(
      source,
      language.types[wasm._ts_tree_cursor_current_node_type_id_wasm(address)] ?? 'ERROR',
      language.fields[wasm._ts_tree_cursor_current_field_id_wasm(address)] ?? undefined,
      wasm._ts_tree_cursor_start_index_wasm(address),
      wasm._ts_tree_cursor_end_index_wasm(address),
      parent,
    );

  // The children of the nodes that are still open, and where each one's begin. A list grown by `push` would take
  // three times the memory.
  const siblings: SyntaxNode[] = [];
  const firstChildren: number[] = [];
  let depth = 0;

  wasm._ts_tree_root_node_wasm(address);
  wasm._ts_tree_cursor_new_wasm(address);
  let parent = wasm._ts_tree_cursor_goto_first_child_wasm(address) ? root : undefined;
  while (parent) {
    if (wasm._ts_tree_cursor_current_node_is_named_wasm(address)) {
      const node = nodeAtCursor(parent);
      siblings.push(node);
      nodes.push(node);
      const isLeftOut = shallow && node.role === 'body' && parent.is(FUNCTIONS);
      if (!isLeftOut && wasm._ts_tree_cursor_goto_first_child_wasm(address)) {
        parent = node;
        depth = Math.max(depth, firstChildren.push(siblings.length));
        continue;
      }
    }
    while (parent && !wasm._ts_tree_cursor_goto_next_sibling_wasm(address)) {
      wasm._ts_tree_cursor_goto_parent_wasm(address);
      parent.children = siblings.splice(firstChildren.pop() ?? 0);
      parent = parent.parent;
    }
  }
  wasm._ts_tree_cursor_delete_wasm(address);
  return { root, nodes, depth };
}
