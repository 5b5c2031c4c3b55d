import type { LiveRun } from '../../engine/live';
import type { Engine, Place } from '../port/engine';
import { Store } from '../ui/store';

/** A busy run changes its files many times a second. The views follow at this pace. */
const PACE_MS = 500;

/** Follows the project on disk, whichever host changes it. */
export class Monitor {
  /** Unset until the first look. */
  readonly place = new Store<Place | undefined>(undefined);
  readonly live = new Store<LiveRun | undefined>(undefined);
  /** How many tasks need a person. */
  readonly waiting = new Store(0);
  /** Goes up whenever the project may have changed. */
  readonly revision = new Store(0);
  private found?: Place;
  private watching?: AbortController;
  private timer?: number;
  private stamp?: string;
  private isClosed = false;

  constructor(
    private readonly engine: Pick<Engine, 'locate' | 'watch' | 'glance'>,
    private readonly runsHere: () => boolean,
  ) {}

  /** Finds the project anew, as after a change of settings. */
  async locate(): Promise<Place> {
    const place = await this.engine.locate();
    if (this.isClosed || JSON.stringify(place) === JSON.stringify(this.found)) return place;
    this.found = place;
    this.watching?.abort();
    this.watching = new AbortController();
    if (place.state === 'ready') await this.engine.watch(this.watching.signal, this.changeSoon);
    // The views wait for this reading of the ledger, or each would make its own at the same time.
    this.stamp = undefined;
    await this.glance();
    this.place.set(this.found);
    return place;
  }

  readonly changed = (): void => {
    this.stamp = undefined;
    void this.glance();
  };

  close(): void {
    this.isClosed = true;
    this.watching?.abort();
    window.clearTimeout(this.timer);
  }

  private readonly changeSoon = (): void => {
    this.timer ??= window.setTimeout(() => {
      this.timer = undefined;
      void this.glance();
    }, PACE_MS);
  };

  private async glance(): Promise<void> {
    const ranHere = this.runsHere();
    // An open view meets the same error when it loads again, and shows it.
    const glance = await this.engine.glance().catch(() => undefined);
    if (this.isClosed) return;
    if (!glance || glance.stamp !== this.stamp) this.revision.set(this.revision.value + 1);
    this.stamp = glance?.stamp;
    this.waiting.set(glance?.waiting ?? 0);
    // A note that is half edited ends no run.
    const isKnown = glance !== undefined || this.found?.state === 'not-set-up';
    // This window's own run reports more promptly than its files do.
    if (isKnown && !ranHere && !this.runsHere()) this.live.set(glance?.live);
  }
}
