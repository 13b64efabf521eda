/** Holds the models on a backend, and moves them to WebAssembly when WebGPU fails. */
import { InputError, messageOf, WeightsError } from '../../common/errors';
import { Listener } from '../../models/listener/encoder-decoder/listener';
import type { Ops } from '../../models/ops/ops';
import { Reader, type Reading } from '../../models/reader/reader';
import { withWeights, type Weights, type WeightSource } from '../../models/weights/load';
import { tunedForChat, type Manifest, type TunedReader } from '../../models/weights/manifest';

export interface Backends {
  /** Absent where WebGPU is not to be tried. */
  openGpu?: (() => Promise<Ops>) | undefined;
  openCpu: () => Promise<Ops>;
}

/** A folder's models on one backend. Each is loaded when it is first asked for. */
export class Models {
  private loaded: { reader?: Reader; tuned?: Reader; listener?: Listener } = {};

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

  async listener(fetched?: Weights): Promise<Listener> {
    const { listener } = this.source.manifest;
    const make = (weights: Weights): Listener => new Listener(this.ops, listener.config, weights);
    return (this.loaded.listener ??= fetched
      ? make(fetched)
      : await withWeights(this.source, listener, make));
  }
}

export class Runtime {
  /** Why WebGPU was given up, if it was. */
  fallbackReason: string | undefined;
  private models: Models | undefined;
  private isClosed = false;
  /** Resolves when the tasks so far have ended, however they did. */
  private idle: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly source: WeightSource,
    private readonly backends: Backends,
  ) {}

  get manifest(): Manifest {
    return this.source.manifest;
  }

  get backend(): Ops['backend'] | undefined {
    return this.models?.ops.backend;
  }

  /**
   * Runs tasks one at a time, in order. One that fails on WebGPU is run again on WebAssembly, so a
   * task must be safe to repeat.
   */
  run<Result>(task: (models: Models) => Promise<Result>): Promise<Result> {
    if (this.isClosed) return Promise.reject(new InputError('Attune has been closed.'));
    const result = this.idle.then(() => this.withFallback(task));
    this.idle = result.catch(() => undefined);
    return result;
  }

  /** Loads a chat's readers, and gives a reading. The safety gate can work from `onReader` on. */
  async warmReaders(onReader?: () => void): Promise<Reading> {
    const reading = await this.run(async (models) => (await models.reader()).read('hello'));
    onReader?.();
    const tuned = tunedForChat(this.source.manifest);
    if (tuned) {
      await withWeights(this.source, tuned, (weights) =>
        this.run((models) => models.tunedReader(tuned, weights)),
      );
    }
    return reading;
  }

  /**
   * Loads a chat's models and takes a step with them, which is when a backend claims its memory. Other
   * tasks can use the reader from `onReader` on, while the others are still arriving.
   */
  async warmUp(onReader?: () => void): Promise<void> {
    const { feelings } = await this.warmReaders(onReader);
    await withWeights(this.source, this.manifest.listener, (fetched) =>
      this.run(async (models) => {
        const listener = await models.listener(fetched);
        const segment = { tokens: listener.tokenizer.encode('hello'), feelings, message: 0 };
        await listener.score([await listener.encode(segment, [])], [[]]);
      }),
    );
  }

  /** Waits for the tasks in hand, and refuses any more. */
  async close(): Promise<void> {
    this.isClosed = true;
    await this.idle;
    this.unload();
  }

  private unload(): void {
    this.models?.ops.close();
    this.models = undefined;
  }

  private async withFallback<Result>(task: (models: Models) => Promise<Result>): Promise<Result> {
    const { openGpu, openCpu } = this.backends;
    if (openGpu && this.fallbackReason === undefined) {
      try {
        return await task((this.models ??= new Models(await openGpu(), this.source)));
      } catch (error) {
        if (error instanceof WeightsError || error instanceof InputError) throw error;
        this.fallbackReason = messageOf(error);
        // A tensor carried to another backend turns to zeros, so the weights are loaded anew.
        this.unload();
      }
    }
    return task((this.models ??= new Models(await openCpu(), this.source)));
  }
}
