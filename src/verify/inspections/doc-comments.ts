import { isComment, NOT_CODE } from '../../syntax/spans';
import { lineNumbers } from './testing/cases';
import type { Version } from './version';

/** Go marks an example in a comment with a tab. */
const DOC_COMMENT = /^(\/\*\*|\/\/[/!\t]|r?"{3}|r?'{3})/;

/** The lines that hold documentation and no code: Javadoc, JSDoc, Rust's doc comments and Python's docstrings. */
export function docCommentLines(version: Version): Set<number> {
  const docs = version.nodes(NOT_CODE).filter((node) => isComment(node) && DOC_COMMENT.test(node.text));
  return new Set(docs.flatMap(lineNumbers).filter((line) => !version.codeLine(line).trim()));
}
