import type { Lines } from './lines';

/** A node type, or any of a set. */
export type Types = string | ReadonlySet<string>;

const NO_CHILDREN: readonly SyntaxNode[] = [];

/** A named node of a syntax tree. It lives in ordinary memory, so nothing has to be freed. */
export class SyntaxNode {
  /** Set once, as the tree is copied. */
  children: readonly SyntaxNode[] = NO_CHILDREN;

  constructor(
    private readonly source: Lines,
    readonly type: string,
    /** What this node is to its parent, such as `body` or `name`. */
    readonly role: string | undefined,
    readonly start: number,
    readonly end: number,
    readonly parent: SyntaxNode | undefined,
  ) {}

  get text(): string {
    return this.source.text.slice(this.start, this.end);
  }

  get line(): number {
    return this.source.lineAt(this.start);
  }

  get endLine(): number {
    return this.source.lineAt(Math.max(this.start, this.end - 1));
  }

  is(types: Types): boolean {
    return typeof types === 'string' ? this.type === types : types.has(this.type);
  }

  field(role: string): SyntaxNode | undefined {
    return this.children.find((child) => child.role === role);
  }

  /** The unbroken run of siblings right before this one that fit, in document order. */
  precedingWhile(fits: (sibling: SyntaxNode) => boolean): SyntaxNode[] {
    const siblings = this.parent?.children ?? NO_CHILDREN;
    const end = siblings.indexOf(this);
    let start = end;
    while (start > 0 && fits(siblings[start - 1] as SyntaxNode)) start--;
    return siblings.slice(start, end);
  }

  contains(other: SyntaxNode): boolean {
    return this.start <= other.start && other.end <= this.end;
  }

  /** The text from this node's start up to a node inside it; all of it where there is none. */
  textBefore(inner: SyntaxNode | undefined): string {
    return this.source.text.slice(this.start, inner?.start ?? this.end);
  }

  /** This node and those under it that have the type, in document order. */
  findAll(types: Types): SyntaxNode[] {
    const found: SyntaxNode[] = [];
    const pending: SyntaxNode[] = [this];
    for (let node = pending.pop(); node; node = pending.pop()) {
      if (node.is(types)) found.push(node);
      for (let index = node.children.length - 1; index >= 0; index--) pending.push(node.children[index] as SyntaxNode);
    }
    return found;
  }

  /** Nearest first. */
  ancestors(): SyntaxNode[] {
    const found: SyntaxNode[] = [];
    for (let node = this.parent; node; node = node.parent) found.push(node);
    return found;
  }

  /** This node or the nearest around it that is among these. */
  nearestIn(nodes: Pick<ReadonlySet<SyntaxNode>, 'has'>): SyntaxNode | undefined {
    return nodes.has(this) ? this : this.parent?.nearestIn(nodes);
  }

  closest(types: Types): SyntaxNode | undefined {
    let node = this.parent;
    while (node && !node.is(types)) node = node.parent;
    return node;
  }
}
