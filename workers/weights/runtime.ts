/** Holds the models on a backend, and moves them to a plainer one when that fails. */
import pLimit from 'p-limit';
import { BackendError, InputError, messageOf } from '../../common/errors';
import type { Threads } from '../../models/ops/cpu/threads';
import type { Ops } from '../../models/ops/ops';
import type { Reading } from '../../models/reader/reader';
import { withWeights, type WeightSource } from '../../models/weights/load';
import { tunedForChat, type Manifest } from '../../models/weights/manifest';
import { Models } from './models';

export { Models };

/** They are tried in this order: WebGPU, WebAssembly on several threads, and on one. */
export interface Backends {
  /** Absent where WebGPU is not to be tried. */
  openGpu?: (() => Promise<Ops>) | undefined;
  openCpu: (threads?: Threads) => Promise<Ops>;
  /** Absent where there can be only one. */
  threads?: Threads | undefined;
}

export class Runtime {
  /** Why WebGPU was given up, if it was. */
  fallbackReason: string | undefined;
  private models: Models | undefined;
  private hasLostThreads = false;
  private isClosed = false;
  private readonly inOrder = pLimit(1);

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

  get threads(): number {
    return this.models?.ops.threads ?? 1;
  }

  /**
   * Runs tasks one at a time, in order. One whose backend fails is run again on the next, so a
   * task must be safe to repeat.
   */
  run<Result>(task: (models: Models) => Promise<Result>): Promise<Result> {
    if (this.isClosed) return Promise.reject(new InputError('Attune has been closed.'));
    return this.inOrder(() => this.withFallback(task));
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
    await this.loadListener();
    await this.run(async (models) => {
      const listener = await models.listener();
      const tokens = listener.frame(listener.tokenizer.encode('hello'), false);
      await listener.score([await listener.encode({ tokens, feelings, message: 0 }, [])], [[]]);
    });
  }

  /** Waits for the tasks in hand, and refuses any more. */
  async close(): Promise<void> {
    this.isClosed = true;
    await this.inOrder(() => {
      this.unload();
    });
  }

  /** Outside the queue, so that a long download holds up no task of the reader's. */
  private async loadListener(): Promise<void> {
    const loading = await this.run((models) => Promise.resolve(models));
    try {
      await loading.listener();
    } catch (error) {
      // Failing in the queue gives the backend up, unless another task has done so already.
      await this.run((models) =>
        models === loading ? Promise.reject(error as Error) : Promise.resolve(),
      );
      await this.loadListener();
    }
  }

  private unload(): void {
    this.models?.close();
    this.models = undefined;
  }

  private async open(): Promise<Ops> {
    const { openGpu, openCpu, threads } = this.backends;
    if (openGpu && this.fallbackReason === undefined) {
      try {
        return await openGpu();
      } catch (error) {
        this.fallbackReason = messageOf(error);
      }
    }
    // A phone may refuse to set aside the addresses for a shared memory.
    return threads && !this.hasLostThreads ? openCpu(threads).catch(() => openCpu()) : openCpu();
  }

  private async withFallback<Result>(task: (models: Models) => Promise<Result>): Promise<Result> {
    const models = (this.models ??= new Models(await this.open(), this.source));
    try {
      return await task(models);
    } catch (error) {
      if (!(error instanceof BackendError)) throw error;
      // A tensor carried to another backend turns to zeros, so the weights are loaded anew.
      this.unload();
      if (models.ops.backend === 'webgpu') this.fallbackReason = error.message;
      else if (models.ops.threads > 1) this.hasLostThreads = true;
      else throw error;
      return this.withFallback(task);
    }
  }
}
