/** The page's side of the worker. It imports no model, so that none reaches the page's bundle. */
import type { Command, Request, Response, Result, Results, Update } from './wire';

interface Call {
  onUpdate(update: Update): void;
  resolve(result: Result): void;
  reject(error: Error): void;
}

export class WorkerClient {
  private worker: Worker | undefined;
  private readonly calls = new Map<number, Call>();
  private lastId = 0;
  private secret: string | undefined;
  private readonly waitingForIdle: (() => void)[] = [];

  /** After a crash the next call starts a new worker, which has no models until it is told to load. */
  constructor(private readonly onCrash: (error: Error) => void) {}

  call<Asked extends Command>(
    command: Asked,
    onUpdate: (update: Update) => void = () => undefined,
    signal?: AbortSignal,
  ): Promise<Results[Asked['type']]> {
    const id = ++this.lastId;
    return new Promise((resolve, reject) => {
      const worker = (this.worker ??= this.spawn());
      this.calls.set(id, { onUpdate, resolve: resolve as Call['resolve'], reject });
      worker.postMessage({ id, ...command } satisfies Request);
      signal?.addEventListener('abort', () => {
        worker.postMessage({ id, type: 'stop' } satisfies Request);
      });
    });
  }

  /** Stored segment memory is encrypted under it. It goes to this worker, and to any later one. */
  setMemorySecret(secret: string | undefined): void {
    this.secret = secret;
    this.worker?.postMessage({ id: 0, type: 'secret', secret } satisfies Request);
  }

  /** Resolves when no call is in hand. */
  async whenIdle(): Promise<void> {
    while (this.calls.size > 0) await new Promise<void>((wake) => this.waitingForIdle.push(wake));
  }

  /** Ends the worker and whatever it is doing. The calls in hand are never answered. */
  close(): void {
    this.worker?.terminate();
    this.worker = undefined;
    this.calls.clear();
    this.wake();
  }

  private wake(): void {
    for (const wake of this.waitingForIdle.splice(0)) wake();
  }

  private spawn(): Worker {
    const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
    worker.postMessage({ id: 0, type: 'secret', secret: this.secret } satisfies Request);
    worker.onmessage = ({ data }: MessageEvent<Response>) => {
      this.receive(data);
    };
    worker.onerror = () => {
      const error = new Error('The part of Attune that runs the models stopped.');
      const calls = [...this.calls.values()];
      this.close();
      this.onCrash(error);
      for (const call of calls) call.reject(error);
    };
    return worker;
  }

  private receive(response: Response): void {
    const call = this.calls.get(response.id);
    if (response.type === 'done') call?.resolve(response.result);
    else if (response.type === 'failed') call?.reject(new Error(response.message));
    else call?.onUpdate(response);
    if (response.type !== 'done' && response.type !== 'failed') return;
    this.calls.delete(response.id);
    this.wake();
  }
}
