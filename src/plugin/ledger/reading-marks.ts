import { MarkdownRenderChild, type MarkdownPostProcessor } from 'obsidian';
import type { OpenLedger } from './open-ledger';
import { markTables } from './table-marks';

/** Badges and problems in Reading view. A note may be drawn before Reins knows that it is the ledger. */
export function readingMarks(ledger: OpenLedger, onClick: (event: MouseEvent) => void): MarkdownPostProcessor {
  return (element, context) => {
    if (element.querySelector('table'))
      context.addChild(new MarkedSection(element, context.sourcePath, ledger, onClick));
  };
}

class MarkedSection extends MarkdownRenderChild {
  constructor(
    element: HTMLElement,
    private readonly path: string,
    private readonly ledger: OpenLedger,
    private readonly onClick: (event: MouseEvent) => void,
  ) {
    super(element);
  }

  override onload(): void {
    const { ledger, path } = this;
    const mark = (): void => {
      if (ledger.outline.value && ledger.is({ path })) void markTables(this.containerEl, ledger.outline.value);
    };
    const read = (): void => void (ledger.is({ path }) && ledger.readSavedSoon());
    this.register(ledger.outline.subscribe(mark));
    this.register(ledger.place.subscribe(read));
    this.registerDomEvent(this.containerEl, 'click', this.onClick);
    this.registerDomEvent(this.containerEl, 'contextmenu', this.onClick);
    mark();
    read();
  }
}
