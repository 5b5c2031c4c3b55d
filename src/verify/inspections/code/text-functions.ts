// Functions and tests in the languages that have no grammar here, found by their headers and their indentation.
import { anyOf } from '../../../common/patterns';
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

const HEADER = anyOf(
  /^(?:\w+ )*(?:defp?|fun|func|function) +(?:self\.)?([\w?!]+|`[^`]+`) *(?:\((.*?)\))?/,
  /^(?:(?:public|private|protected|internal|static|async|override|virtual) )+[\w<>[\]?, ]+ (\w+)\((.*?)\)/,
  /^(?:it|test|specify|testWidgets|TEST_CASE)[ (]+["'](.+?)["']().*(?:do|\{)$/,
  /^(?!(?:else|return|new)\b)(?:[\w:<>?]+[ *&]+)+([\w:]+)\((.*?)\)(?: const| async)? *\{?$/,
  /^TEST(?:_[FP])?\(\w+, *(\w+)\)()/,
);
const TEST =
  /^(it|test|specify|testWidgets|TEST\w*)\b|(def|func|function) test|@Test\b|\[(Fact|Theory|Test(Method)?)\b/m;
const BLOCK_EDGE = /^(end|[{}();]+)$/;

/** Those that have a body. */
export function textFunctions(version: Version): TextFunction[] {
  if (version.language) return [];
  const written = version.code.split('\n');
  const lines = linesOf(version.code).map((line) => ({ ...line, depth: written[line.line - 1]?.search(/\S/) ?? 0 }));
  return lines.flatMap(({ line, text, depth }, index) => {
    const [name, parameters = ''] = HEADER.exec(text)?.slice(1).filter(isDefined) ?? [];
    if (!name) return [];
    const end = lines.findIndex((next, at) => at > index && next.depth <= depth && next.text !== '{');
    const inline = /\{(.*)\}$|\)(?:: [\w<>?]+)? *=>? (.*[^{(])$/.exec(text)?.slice(1).find(isDefined);
    const isBlock =
      (/(\{|\bdo|\)|^def [\w.?!]+)$/.test(text) || lines[index + 1]?.text === '{') &&
      BLOCK_EDGE.test(lines[end]?.text ?? '');
    if (inline === undefined && !(isBlock && lines[end]?.depth === depth)) return [];
    const steps = inline === undefined ? lines.slice(index + 1, end).map((step) => step.text) : [inline.trim()];
    const above = lines.slice(Math.max(0, index - 3), index);
    const attributes = above.slice(above.findLastIndex((other) => !/^[@[]/.test(other.text)) + 1);
    return {
      line,
      text,
      name,
      parameters,
      header: [...attributes.map((attribute) => attribute.text), text].join('\n'),
      body: steps.filter((step) => step !== '' && !BLOCK_EDGE.test(step)),
      owner: lines.findLast((outer) => outer.line < line && outer.depth < depth && outer.text !== '{')?.text ?? '',
    };
  });
}

export function isTextTest({ header }: TextFunction): boolean {
  return TEST.test(header);
}

function isDefined(group: string | undefined): boolean {
  return group !== undefined;
}
