// Functions and tests in the languages that have no grammar here, found by their headers and their indentation.
import { anyOf } from '../../../common/patterns';
import { isCodeFile } from '../../../syntax/file-kinds';
import { linesOf, type Line, type Version } from '../version';

export interface TextFunction extends Line {
  /** For a test that has a title, that title. */
  readonly name: string;
  readonly parameters: string;
  /** The header with the attributes above it. */
  readonly header: string;
  /** Without comments, and lines that only open or close a block. */
  readonly body: readonly string[];
  /** The header of the class or block around it. */
  readonly owner: string;
}

interface Block extends Line, Pick<TextFunction, 'owner'> {
  readonly depth: number;
  readonly attributes: readonly string[];
  readonly inner: string[];
  /** Whether an `end` or a brace follows at its own depth. */
  isClosed: boolean;
}

const HEADER = anyOf(
  /^(?:\w+ )*(?:defp?|fun|func|function) +(?:self\.)?([\w?!]+|`[^`]+`) *(?:\((.*?)\))?/,
  /^(?:(?:public|private|protected|internal|static|async|override|virtual) )+[\w<>[\]?, ]+ (\w+)\((.*?)\)/,
  /^(?:it|test|specify|testWidgets|TEST_CASE)[ (]+["'](.+?)["']().*(?:do|\{)$/,
  /^(?!(?:else|return|new)\b)(?:[\w:<>?]+[ *&]+)+([\w:]+)\((.*?)\)(?: const| async)? *\{?$/,
  /^TEST(?:_[FP])?\(\w+, *(\w+)\)()/,
);
const TEST =
  /^(it|test|specify|testWidgets|TEST\w*)\b|(def|func|function) test|@Test\b|\[(Fact|Theory|Test(Method)?)\b/m;
const MAX_ATTRIBUTES = 30;
const INLINE_BODY = /\{(.*)\}$|\)(?:: [\w<>?]+)? *=>? (.*[^{(])$/;
const BLOCK_EDGE = /^(end|[{}();]+)$/;

/** Those that have a body. */
export function textFunctions(version: Version): TextFunction[] {
  if (version.language || !isCodeFile(version.path)) return [];
  return blocksOf(version).flatMap(({ line, text, attributes, inner, owner, isClosed }) => {
    const [name, parameters = ''] = HEADER.exec(text)?.slice(1).filter(isDefined) ?? [];
    const inline = name && INLINE_BODY.exec(text)?.slice(1).find(isDefined);
    if (!name || (inline === undefined && (!isClosed || text.endsWith(';')))) return [];
    const body = (inline === undefined ? inner : [inline.trim()]).filter(
      (step) => step !== '' && !BLOCK_EDGE.test(step),
    );
    return { line, text, name, parameters, header: [...attributes, text].join('\n'), body, owner };
  });
}

export function isTextTest({ header }: TextFunction): boolean {
  return TEST.test(header);
}

/** Each line, with the lines that are indented under it. */
function blocksOf({ code }: Version): Block[] {
  const written = code.split('\n');
  const blocks: Block[] = [];
  const open: Block[] = [];
  for (const { line, text } of linesOf(code).filter((found) => found.text !== '{')) {
    const depth = written[line - 1]?.search(/\S/) ?? 0;
    let above: Block | undefined;
    while ((open.at(-1)?.depth ?? -1) >= depth) above = open.pop();
    if (above) above.isClosed = above.depth === depth && BLOCK_EDGE.test(text);
    for (const outer of open) outer.inner.push(text);
    const attributes =
      above && /^[@[]/.test(above.text) ? [...above.attributes.slice(-MAX_ATTRIBUTES), above.text] : [];
    const block = { line, text, depth, attributes, inner: [], owner: open.at(-1)?.text ?? '', isClosed: false };
    blocks.push(block);
    open.push(block);
  }
  return blocks;
}

function isDefined(group: string | undefined): boolean {
  return group !== undefined;
}
