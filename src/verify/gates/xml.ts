export interface XmlElement {
  readonly attributes?: Readonly<Record<string, string | undefined>>;
  readonly text?: string;
}

/** Throws where the text is not well-formed, as when a runner died while writing it. */
export async function parseXml(xml: string): Promise<XmlElement> {
  const { XMLParser, XMLValidator } = await import('fast-xml-parser');
  const validity = XMLValidator.validate(xml);
  if (validity !== true) throw new Error(`line ${validity.err.line}: ${validity.err.msg}`);
  const parser = new XMLParser({
    ignoreAttributes: false,
    attributesGroupName: 'attributes',
    attributeNamePrefix: '',
    textNodeName: 'text',
    alwaysCreateTextNode: true,
    parseTagValue: false,
    htmlEntities: true,
    stopNodes: ['*.system-out', '*.system-err', '*.failure', '*.error'],
  });
  return parser.parse(xml) as XmlElement;
}

/** The elements at the end of a path of tags. */
export function childrenOf(element: XmlElement, tag: string, ...deeper: string[]): XmlElement[] {
  const children = [(element as Record<string, XmlElement | XmlElement[] | undefined>)[tag] ?? []].flat();
  const [next, ...rest] = deeper;
  return next ? children.flatMap((child) => childrenOf(child, next, ...rest)) : children;
}
