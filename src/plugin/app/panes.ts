import { ItemView, type App, type WorkspaceLeaf } from 'obsidian';
import { render, type VNode } from 'preact';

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
  if (side) return;
  workspace.setActiveLeaf(leaf);
  // No event tells of a leaf that was active already.
  if (leaf.view instanceof ItemView) focusWithin(leaf.view.contentEl);
}

/** So that the review's keys work as soon as its tab is in front. */
function focusWithin(pane: HTMLElement): void {
  if (pane.matches(':focus-within')) return;
  (pane.querySelector<HTMLElement>('[aria-expanded=true]') ?? pane).focus({ preventScroll: true });
}
