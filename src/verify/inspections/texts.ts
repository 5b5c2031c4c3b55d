import { giveWay } from '../../common/pace';
import type { FileTree } from '../../workspace/tree';

interface Batch {
  readonly paths: string[];
  readonly texts: Promise<Map<string, string>>;
}

/** A tree's files, each read once. Those that are asked for at the same time share one git process. */
export class Texts {
  private readonly known = new Map<string, Promise<string | undefined>>();
  private batch?: Batch;

  constructor(private readonly tree: FileTree) {}

  /** Undefined for what is missing or binary. */
  get(path: string): Promise<string | undefined> {
    const text = this.known.get(path) ?? this.read(path);
    this.known.set(path, text);
    return text;
  }

  private async read(path: string): Promise<string | undefined> {
    this.batch ??= this.startBatch();
    this.batch.paths.push(path);
    return (await this.batch.texts).get(path);
  }

  private startBatch(): Batch {
    const paths: string[] = [];
    const texts = giveWay().then(() => {
      this.batch = undefined;
      return this.tree.read(paths);
    });
    return { paths, texts };
  }
}
