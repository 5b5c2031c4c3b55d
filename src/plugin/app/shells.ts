// The Obsidian containers that the views are drawn in.
import { FuzzySuggestModal, ItemView, Modal, Notice, type App, type WorkspaceLeaf } from 'obsidian';
import { render, type VNode } from 'preact';
import { explain } from '../../i18n/errors';
import { say } from '../ui/words';

export interface PaneKind {
  readonly type: string;
  readonly icon: string;
  readonly title: string;
  readonly side?: 'right';
  readonly content: () => VNode;
}

/** Obsidian asks a view for its type while constructing it, before any field is set. So each kind is a class. */
export function createPane(leaf: WorkspaceLeaf, kind: PaneKind): ItemView {
  class Pane extends ItemView {
    override getViewType(): string {
      return kind.type;
    }

    override getDisplayText(): string {
      return kind.title;
    }

    override getIcon(): string {
      return kind.icon;
    }

    override onOpen(): Promise<void> {
      this.contentEl.addClass('reins', 'reins-pane');
      this.contentEl.tabIndex = -1;
      this.registerEvent(
        this.app.workspace.on('active-leaf-change', (active) => active === leaf && focusWithin(this.contentEl)),
      );
      // Obsidian answers an Escape that nobody has handled by going back to the last note. That suits a side pane only.
      this.registerDomEvent(this.contentEl, 'keydown', (event) => {
        if (event.key === 'Escape' && !kind.side) event.preventDefault();
      });
      return Promise.resolve(render(kind.content(), this.contentEl));
    }

    override onClose(): Promise<void> {
      return Promise.resolve(render(null, this.contentEl));
    }
  }
  return new Pane(leaf);
}

export async function showPane({ workspace }: App, { type, side }: PaneKind): Promise<void> {
  const [open] = workspace.getLeavesOfType(type);
  const leaf = open ?? (side ? workspace.getRightLeaf(false) : workspace.getLeaf('tab'));
  if (!leaf) return;
  if (!open) await leaf.setViewState({ type, active: !side });
  await workspace.revealLeaf(leaf);
  if (!side) workspace.setActiveLeaf(leaf);
}

/** So that the review's keys work as soon as its tab is in front. */
function focusWithin(pane: HTMLElement): void {
  if (pane.matches(':focus-within')) return;
  (pane.querySelector<HTMLElement>('[aria-expanded=true]') ?? pane).focus({ preventScroll: true });
}

export class Dialog extends Modal {
  private onClosed?: () => void;

  constructor(
    app: App,
    private readonly heading: string,
    private readonly body: (close: () => void) => VNode,
  ) {
    super(app);
  }

  override onOpen(): void {
    this.titleEl.textContent = this.heading;
    this.contentEl.addClass('reins', 'reins-dialog');
  }

  /** Drawn once it is open, since Obsidian ends `open` by focusing the first control, whichever that is. */
  override open(): void {
    super.open();
    render(this.body(this.close.bind(this)), this.contentEl);
  }

  override onClose(): void {
    render(null, this.contentEl);
    this.onClosed?.();
  }

  /** Opens it, and resolves once it is closed. */
  show(): Promise<void> {
    return new Promise((resolve) => {
      this.onClosed = resolve;
      this.open();
    });
  }

  /** For diffs. */
  wide(): this {
    this.modalEl.addClass('reins-wide');
    return this;
  }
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
  picker.open();
}

const NOTICE_MS = 10_000;

export interface Offer {
  readonly label: string;
  readonly accept: () => void;
  /** The notice stays until it is clicked, since its reader may be asleep. */
  readonly waits?: boolean;
}

export function notify(message: string, offer?: Offer): Notice {
  const notice = new Notice(message, offer?.waits ? 0 : NOTICE_MS);
  notice.messageEl?.addClass('reins-notice');
  if (offer) notice.messageEl?.createEl('button', { text: offer.label }).addEventListener('click', offer.accept);
  return notice;
}

/** Starts work that a click or a command asked for. A failure is shown, with its cure. */
export function attempt(work: () => Promise<unknown>): void {
  work().catch((error: unknown) => notify(`Reins: ${say(explain(error))}`));
}
