import { groupBy } from '../../common/group-by';
import { declarationsOf, type Declaration } from '../../syntax/declarations';
import { languageOf, type CodeLanguage } from '../../syntax/languages';
import { Lines } from '../../syntax/lines';
import type { SyntaxNode, Types } from '../../syntax/node';
import { parse, type SyntaxTree } from '../../syntax/parse';
import { blanked, NOT_CODE, spansInText, spansOfNodes, type Spans } from '../../syntax/spans';
import { tokenize, type Tokens } from '../../syntax/tokens';

export interface Line {
  readonly line: number;
  readonly text: string;
}

export type TextView = 'text' | 'code' | 'bareCode';

const LINES: Record<TextView, (version: Version) => Line[]> = {
  text: ({ text }) => linesOf(text),
  code: ({ code }) => linesOf(code),
  bareCode: ({ bareCode }) => linesOf(bareCode),
};

const NO_NODES: readonly SyntaxNode[] = [];

/** A file as it is before or after a change. A file that is not there is an empty one. Its views are made on demand. */
export class Version {
  readonly language: CodeLanguage | undefined;
  /** The same file on the other side of the change, if it is a changed one. */
  counterpart?: Version;
  private readonly offsets: Lines;
  private readonly nodesOfSets = new Map<Types, readonly SyntaxNode[]>();
  private readonly views = new Map<unknown, unknown>();

  constructor(
    readonly path: string,
    readonly text: string,
    readonly tree?: SyntaxTree,
  ) {
    this.language = languageOf(path);
    this.offsets = new Lines(text);
  }

  static async parsed(path: string, text: string): Promise<Version> {
    return new Version(path, text, await parse(path, text));
  }

  /** What `make` gives for this version, worked out once. */
  view<T>(make: (version: Version) => T): T {
    if (!this.views.has(make)) this.views.set(make, make(this));
    return this.views.get(make) as T;
  }

  /** A view that is the same from either side of the change, worked out once for both. */
  sharedView<T>(make: (version: Version) => T): T {
    return (this.counterpart?.views.has(make) ? this.counterpart : this).view(make);
  }

  /** The text with its comments blanked. */
  get code(): string {
    return this.view(withoutComments);
  }

  /** The code with the insides of its strings blanked too. */
  get bareCode(): string {
    return this.view(withoutStrings);
  }

  /** The lines of the text or of a view of it. */
  lines(view: TextView): readonly Line[] {
    return this.view(LINES[view]);
  }

  /** Each line of each comment. */
  get comments(): readonly Line[] {
    return this.view(commentLines);
  }

  get declarations(): readonly Declaration[] {
    return this.view(declarations);
  }

  /** In document order. */
  nodes(types: Types): readonly SyntaxNode[] {
    const byType = this.view(nodesByType);
    if (typeof types === 'string') return byType.get(types) ?? NO_NODES;
    const found =
      this.nodesOfSets.get(types) ??
      NO_NODES.concat(...Array.from(types, (type) => byType.get(type) ?? NO_NODES)).sort(
        (a, b) => a.start - b.start || b.end - a.end,
      );
    this.nodesOfSets.set(types, found);
    return found;
  }

  codeOf(node: SyntaxNode | undefined): string {
    return node ? this.code.slice(node.start, node.end) : '';
  }

  tokensOf(node: SyntaxNode | undefined): Tokens {
    return tokenize(this.codeOf(node));
  }

  lineAt(offset: number): number {
    return this.offsets.lineAt(offset);
  }
}

/** Longer lines are data. Patterns see only their start, which bounds the time that they take. */
const MAX_LINE_CHARS = 1000;

/** The lines that are not blank, trimmed. */
export function linesOf(text: string, first = 1): Line[] {
  return text
    .split('\n')
    .map((line, index) => ({ line: first + index, text: line.trim().slice(0, MAX_LINE_CHARS) }))
    .filter((line) => line.text !== '');
}

function nodesByType({ tree }: Version): Map<string, SyntaxNode[]> {
  return groupBy(tree?.nodes ?? [], ({ type }) => type);
}

function spans(version: Version): Spans {
  return version.tree ? spansOfNodes(version.nodes(NOT_CODE)) : spansInText(version.path, version.text);
}

function withoutComments(version: Version): string {
  return blanked(version.text, version.view(spans).comments);
}

function withoutStrings(version: Version): string {
  return blanked(version.code, version.view(spans).strings, 1);
}

function commentLines(version: Version): Line[] {
  const { comments } = version.view(spans);
  return comments.flatMap(({ start, end }) => linesOf(version.text.slice(start, end), version.lineAt(start)));
}

function declarations({ tree, language }: Version): Declaration[] {
  return tree && language ? declarationsOf(tree.root, language) : [];
}
