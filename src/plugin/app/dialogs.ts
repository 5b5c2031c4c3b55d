import { FuzzySuggestModal, Modal, type App } from 'obsidian';
import { render, type VNode } from 'preact';
import { dismissOnUnload } from './overlays';

export type DialogBody = (close: () => void) => VNode;

/** Resolves once it is closed. A wide one is for diffs. */
export function showDialog(app: App, title: string, body: DialogBody, { wide = false } = {}): Promise<void> {
  const modal = new Modal(app).setTitle(title);
  modal.modalEl.toggleClass('reins-wide', wide);
  modal.contentEl.addClass('reins', 'reins-dialog');
  return new Promise((resolve) => {
    modal.onClose = () => resolve(render(null, modal.contentEl));
    open(modal);
    // Drawn once it is open, since Obsidian ends `open` by focusing the first control, whichever that is.
    render(body(modal.close.bind(modal)), modal.contentEl);
  });
}

interface Picking<Item> {
  readonly placeholder: string;
  readonly items: Item[];
  readonly label: (item: Item) => string;
  readonly choose: (item: Item) => void;
}

export function pick<Item>(app: App, { placeholder, items, label, choose }: Picking<Item>): void {
  const picker = new (class extends FuzzySuggestModal<Item> {
    getItems = (): Item[] => items;
    getItemText = label;
    onChooseItem = choose;
  })(app);
  picker.setPlaceholder(placeholder);
  open(picker);
}

function open(modal: Modal): void {
  modal.open();
  dismissOnUnload(modal.containerEl, () => modal.close());
}
