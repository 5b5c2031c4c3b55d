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

const SOURCES: Record<TextView, (version: Version) => Lines> = {
  text: ({ source }) => source,
  code: ({ code, source }) => (code === source.text ? source : new Lines(code)),
  bareCode: ({ bareCode }) => new Lines(bareCode),
};

const LINES: Record<TextView, (version: Version) => Line[]> = {
  text: (version) => numbered(version.sourceOf('text').trimmed),
  code: (version) => numbered(version.sourceOf('code').trimmed),
  bareCode: (version) => numbered(version.sourceOf('bareCode').trimmed),
};

const NO_NODES: readonly SyntaxNode[] = [];

/** A file as it is before or after a change. A file that is not there is an empty one. Its views are made on demand. */
export class Version {
  readonly language: CodeLanguage | undefined;
  /** The same file on the other side of the change, if it is a changed one. */
  counterpart?: Version;
  readonly source: Lines;
  private readonly nodesOfSets = new Map<Types, readonly SyntaxNode[]>();
  private readonly views = new Map<unknown, unknown>();

  constructor(
    readonly path: string,
    readonly text: string,
    readonly tree?: SyntaxTree,
  ) {
    this.language = languageOf(path);
    this.source = tree?.source ?? new Lines(text);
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

  sourceOf(view: TextView): Lines {
    return this.view(SOURCES[view]);
  }

  /** The lines of the text or of a view of it that are not blank. */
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

  /** Those that reach over a line, in document order. */
  declarationsAt(line: number): readonly Declaration[] {
    return this.view(declarationsByLine)[line] ?? [];
  }

  /** Those that start on a line, in document order. */
  nodesAt(line: number, types: Types): SyntaxNode[] {
    return (this.view(nodesByLine).get(line) ?? NO_NODES).filter((node) => node.is(types));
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

  /** The lines of the code from `first` to `last`, as they are indented. */
  codeLines(first: number, last: number, view: TextView = 'code'): string[] {
    return this.sourceOf(view).all.slice(Math.max(0, first - 1), last);
  }

  codeLine(line: number, view: TextView = 'code'): string {
    return this.sourceOf(view).all[line - 1] ?? '';
  }

  tokensOf(node: SyntaxNode | undefined): Tokens {
    return tokenize(this.codeOf(node));
  }

  lineAt(offset: number): number {
    return this.source.lineAt(offset);
  }
}

/** Longer lines are data. Patterns see only their start, which bounds the time that they take. */
const MAX_LINE_CHARS = 1000;

/** The lines that are not blank, trimmed. */
export function linesOf(text: string, first = 1): Line[] {
  return numbered(new Lines(text).trimmed, first);
}

/** Those of the trimmed lines that are not blank, and are wanted. */
export function numbered(lines: readonly string[], first = 1, wanted?: ReadonlySet<string>): Line[] {
  const found: Line[] = [];
  lines.forEach((text, index) => {
    if (text !== '' && (wanted?.has(text) ?? true))
      found.push({ line: first + index, text: text.slice(0, MAX_LINE_CHARS) });
  });
  return found;
}

/** By line number, the first of these that does not end before that line. */
export function nextByLine<T extends { readonly node: SyntaxNode }>(items: readonly T[]): T[] {
  const byLine: T[] = [];
  for (const item of items) while (byLine.length <= item.node.endLine) byLine.push(item);
  return byLine;
}

function nodesByType({ tree }: Version): Map<string, SyntaxNode[]> {
  return groupBy(tree?.nodes ?? [], ({ type }) => type);
}

function nodesByLine({ tree }: Version): Map<number, SyntaxNode[]> {
  return groupBy(tree?.nodes ?? [], ({ line }) => line);
}

function declarationsByLine(version: Version): Declaration[][] {
  const byLine: Declaration[][] = [];
  for (const declaration of version.declarations) {
    const { line, endLine } = declaration.node;
    for (let at = line; at <= endLine; at++) (byLine[at] ??= []).push(declaration);
  }
  return byLine;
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
