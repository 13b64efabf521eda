/** A weight folder's models on one backend. */
import { BackendError } from '../../common/errors';
import { once } from '../../common/once';
import { loadListener } from '../../models/listener/architectures';
import type { Listener } from '../../models/listener/listener';
import type { Ops } from '../../models/ops/ops';
import { Reader, type Reading } from '../../models/reader/reader';
import { withWeights, type Weights, type WeightSource } from '../../models/weights/load';
import { tunedForChat, type Manifest, type TunedReader } from '../../models/weights/manifest';

/** Each is loaded when it is first asked for. */
export class Models {
  private loaded: { reader?: Reader; tuned?: Reader } = {};
  private isClosed = false;

  constructor(
    readonly ops: Ops,
    private readonly source: WeightSource,
  ) {}

  get manifest(): Manifest {
    return this.source.manifest;
  }

  /** The reader that no fine-tuning touches. Risk comes from it alone. */
  async reader(): Promise<Reader> {
    const { reader } = this.source.manifest;
    return (this.loaded.reader ??= await withWeights(
      this.source,
      reader,
      (weights) => new Reader(this.ops, reader, weights),
    ));
  }

  /** Adds the tuned reader to `reading`, which is `reader`'s, and leaves what it saw of risk as it is. */
  async tune(
    text: string,
    reading: Reading,
    entry = tunedForChat(this.manifest),
  ): Promise<Reading> {
    if (!entry) return reading;
    const tuned = await (await this.tunedReader(entry)).read(text);
    return { ...reading, ...Object.fromEntries(entry.gives.map((head) => [head, tuned[head]])) };
  }

  /** Reads a text as a chat does. */
  async read(text: string): Promise<Reading> {
    return this.tune(text, await (await this.reader()).read(text));
  }

  async tunedReader(entry: TunedReader, fetched?: Weights): Promise<Reader> {
    const make = (weights: Weights): Reader => new Reader(this.ops, entry, weights);
    return (this.loaded.tuned ??= fetched
      ? make(fetched)
      : await withWeights(this.source, entry, make));
  }

  readonly listener: () => Promise<Listener> = once(() =>
    loadListener(this.ops, this.manifest.listener, this.whileOpen()),
  );

  /** Frees the backend, with the models. */
  close(): void {
    this.isClosed = true;
    this.ops.close();
  }

  /** A listener loads beside other tasks, one of which may give up the backend between two shards. */
  private whileOpen(): WeightSource {
    const read: WeightSource['read'] = async (file) => {
      const bytes = await this.source.read(file);
      if (this.isClosed) throw new BackendError('The backend was closed.');
      return bytes;
    };
    return { manifest: this.manifest, read };
  }
}
