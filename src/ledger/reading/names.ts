import { addTo } from '../lists';
import { lazy } from '../memo';
import type { Groups } from './groups';
import { idParts, looseKey, nameKey } from './ids';

interface Named {
  readonly id: string;
  readonly title: string;
}

interface Member {
  readonly number: number;
  readonly position: number;
}

const AMBIGUOUS = -1;

/** Finds tasks' positions by what people call them. The indexes that few ledgers need are built at first use. */
export class Names {
  /** The positions that share each repeated id, by the first of them. */
  readonly repeated = new Map<number, number[]>();
  private readonly ids = new Map<string, number>();
  private readonly looseIds = lazy(() => this.indexBy(({ id }) => looseKey(id)));
  private readonly titles = lazy(() => this.indexBy(({ title }) => nameKey(title)));
  private readonly families = lazy(() => this.groupByStem());

  constructor(
    private readonly named: readonly Named[],
    readonly groups: () => Groups,
  ) {
    named.forEach(({ id }, position) => {
      const key = nameKey(id);
      const first = this.ids.get(key);
      if (first === undefined) this.ids.set(key, position);
      else if (this.repeated.has(first)) addTo(this.repeated, first, position);
      else this.repeated.set(first, [first, position]);
    });
  }

  idAt(position: number): string {
    return this.named[position]?.id ?? '';
  }

  /** By id, else by unique title. Of a repeated id, the first. */
  find(name: string): number | undefined {
    return this.exactly(name) ?? this.byTitle(name) ?? this.byId(name);
  }

  exactly(id: string): number | undefined {
    return this.ids.get(id) ?? this.ids.get(nameKey(id));
  }

  /** Also by another spelling, such as `T1` for `T-001`, if only one task can be meant. */
  byId(id: string): number | undefined {
    return this.exactly(id) ?? unique(this.looseIds().get(looseKey(id)));
  }

  byTitle(title: string): number | undefined {
    return unique(this.titles().get(nameKey(title)));
  }

  /** The tasks whose ids are this stem and a number, in the numbers' order. */
  family(stem: string): readonly Member[] {
    return this.families().get(looseKey(stem)) ?? [];
  }

  /** The positions of a family's members from one number to another. It never counts through the numbers. */
  between(stem: string, from: number, to: number): number[] {
    const members = this.family(stem);
    return members.slice(countBelow(members, from), countBelow(members, to + 1)).map(({ position }) => position);
  }

  private indexBy(keyOf: (named: Named) => string): Map<string, number> {
    const index = new Map<string, number>();
    this.named.forEach((named, position) => {
      const key = keyOf(named);
      index.set(key, index.has(key) ? AMBIGUOUS : position);
    });
    return index;
  }

  private groupByStem(): Map<string, Member[]> {
    const families = new Map<string, Member[]>();
    this.named.forEach(({ id }, position) => {
      const parts = idParts(id);
      if (parts) addTo(families, looseKey(parts.stem), { number: Number(parts.digits), position });
    });
    for (const members of families.values()) members.sort((a, b) => a.number - b.number);
    return families;
  }
}

function unique(position: number | undefined): number | undefined {
  return position === AMBIGUOUS ? undefined : position;
}

function countBelow(members: readonly Member[], number: number): number {
  let [low, high] = [0, members.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((members[middle]?.number ?? Infinity) < number) low = middle + 1;
    else high = middle;
  }
  return low;
}
