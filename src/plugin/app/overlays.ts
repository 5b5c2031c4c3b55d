// Obsidian leaves a plugin's dialogs and notices on the screen when it is disabled, with their buttons still alive.

const dismissals = new Map<HTMLElement, () => void>();

export function dismissOnUnload(element: HTMLElement, dismiss: () => void): void {
  for (const known of dismissals.keys()) if (!known.isConnected) dismissals.delete(known);
  dismissals.set(element, dismiss);
}

export function dismissOverlays(): void {
  for (const [element, dismiss] of dismissals) if (element.isConnected) dismiss();
}
