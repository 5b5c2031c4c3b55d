// The files that imports lead to. Many are asked for at once, and one git process should read them all.
import { giveWay } from '../../../memory/pace';
import type { InspectedChange } from '../change';

class ModuleTexts {
  private readonly known: Map<string, Promise<string>>;
  private batch?: { readonly paths: string[]; readonly texts: Promise<Map<string, string>> };

  constructor(private readonly change: InspectedChange) {
    this.known = new Map(change.ofKind('source', 'test').map(({ path, after }) => [path, Promise.resolve(after.text)]));
  }

  get(path: string): Promise<string> {
    const text = this.known.get(path) ?? this.read(path);
    this.known.set(path, text);
    return text;
  }

  private async read(path: string): Promise<string> {
    this.batch ??= this.startBatch();
    this.batch.paths.push(path);
    return (await this.batch.texts).get(path) ?? '';
  }

  private startBatch(): NonNullable<ModuleTexts['batch']> {
    const paths: string[] = [];
    const texts = giveWay().then(() => {
      this.batch = undefined;
      return this.change.texts(paths);
    });
    return { paths, texts };
  }
}

const readers = new WeakMap<InspectedChange, ModuleTexts>();

/** Empty for a file that is missing. */
export function moduleText(change: InspectedChange, path: string): Promise<string> {
  const reader = readers.get(change) ?? new ModuleTexts(change);
  readers.set(change, reader);
  return reader.get(path);
}
