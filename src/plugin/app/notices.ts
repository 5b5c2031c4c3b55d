import { Notice } from 'obsidian';
import { explain } from '../../i18n/errors';
import { say } from '../ui/words';
import { dismissOnUnload } from './overlays';

const NOTICE_MS = 10_000;

export interface Offer {
  readonly label: string;
  readonly accept: () => void;
  /** The notice stays until it is clicked, since its reader may be asleep. */
  readonly waits?: boolean;
}

export function notify(message: string, offer?: Offer): Notice {
  const notice = new Notice(message, offer?.waits ? 0 : NOTICE_MS);
  notice.messageEl.addClass('reins-notice');
  if (offer) notice.messageEl.createEl('button', { text: offer.label }).addEventListener('click', offer.accept);
  dismissOnUnload(notice.containerEl, () => notice.hide());
  return notice;
}

/** Starts work that a click or a command asked for. A failure is shown, with its cure. */
export function launch(work: () => Promise<unknown>): void {
  work().catch((error: unknown) => notify(`Reins: ${say(explain(error))}`));
}
