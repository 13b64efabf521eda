/** The page's side of the worker. It imports no model, so that none reaches the page's bundle. */
import type { Command, Reply, Request, Response, Update } from './protocol';

interface Call {
  onUpdate(update: Update): void;
  resolve(reply: Reply | undefined): void;
  reject(error: Error): void;
}

export class WorkerClient {
  private worker: Worker | undefined;
  private readonly calls = new Map<number, Call>();
  private lastId = 0;

  /** After a crash the next call starts a new worker, which has no models until it is told to load. */
  constructor(private readonly onCrash: (error: Error) => void) {}

  /** Resolves with the reply if the command asked for one and it was not stopped. */
  call(
    command: Command,
    onUpdate: (update: Update) => void,
    signal?: AbortSignal,
  ): Promise<Reply | undefined> {
    const id = ++this.lastId;
    return new Promise((resolve, reject) => {
      const worker = (this.worker ??= this.spawn());
      this.calls.set(id, { onUpdate, resolve, reject });
      worker.postMessage({ id, ...command } satisfies Request);
      signal?.addEventListener('abort', () => {
        worker.postMessage({ id, type: 'stop' } satisfies Request);
      });
    });
  }

  private spawn(): Worker {
    const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
    worker.onmessage = ({ data }: MessageEvent<Response>) => {
      this.receive(data);
    };
    worker.onerror = () => {
      const error = new Error('The part of Attune that runs the models stopped.');
      worker.terminate();
      this.worker = undefined;
      this.onCrash(error);
      for (const call of this.calls.values()) call.reject(error);
      this.calls.clear();
    };
    return worker;
  }

  private receive(response: Response): void {
    const call = this.calls.get(response.id);
    if (response.type === 'done') call?.resolve(response.reply);
    else if (response.type === 'failed') call?.reject(new Error(response.message));
    else call?.onUpdate(response);
    if (response.type === 'done' || response.type === 'failed') this.calls.delete(response.id);
  }
}
