import { paced } from '../../common/pace';
import { ReinsError } from '../../i18n/errors';
import { phrase } from '../../i18n/phrase';

const PIECE_CHARS = 16_384;

export type Attributes = Readonly<Record<string, string | undefined>>;

/** `path` is the tags from the root down, joined by slashes. */
export interface XmlVisitor {
  element(path: string, attributes: Attributes): void;
  text?(path: string, text: string): void;
}

/**
 * Reads XML piece by piece, and builds no tree. Runners copy raw test output into their reports, so flaws are passed
 * over. It throws only where the root does not end, as when a runner died while writing.
 */
export async function walkXml(xml: string, visitor: XmlVisitor): Promise<void> {
  const { default: sax } = await import('sax');
  const parser = sax.parser(true);
  const paths: string[] = [];
  let isWhole = false;
  parser.onopentag = ({ name, attributes }) => {
    const path = `${paths.at(-1) ?? ''}/${name}`;
    paths.push(path);
    visitor.element(path, attributes as Attributes);
  };
  parser.ontext = (text) => visitor.text?.(paths.at(-1) ?? '', text);
  parser.onclosetag = () => {
    paths.pop();
    isWhole = paths.length === 0;
  };
  parser.onerror = () => parser.resume();

  await paced(piecesOf(xml), (piece) => parser.write(piece));
  if (!isWhole || paths.length > 0) throw new ReinsError(phrase('it is not whole XML', '它不是完整的 XML'));
}

function* piecesOf(text: string): Generator<string> {
  for (let at = 0; at < text.length; at += PIECE_CHARS) yield text.slice(at, at + PIECE_CHARS);
}
