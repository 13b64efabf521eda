/** Calls the functions of an object that is in a worker, or in the page. */
import { messageOf } from '../common/errors';

/** The same functions, from the other side. */
export type Remote<Api> = {
  [Name in keyof Api]: Api[Name] extends (...args: infer Args) => infer Result
    ? (...args: Args) => Promise<Awaited<Result>>
    : never;
};

export type Call = [name: string, args: unknown[]];
export type Functions = Record<string, (...args: never[]) => unknown>;
type Answer = { result: unknown } | { failure: string };

export function remote<Api>(send: (call: Call) => Promise<unknown>): Remote<Api> {
  return new Proxy({} as Remote<Api>, {
    // With a `then` it would be taken for a promise.
    get: (_, name: string) =>
      name === 'then' ? undefined : (...args: unknown[]) => send([name, args]),
  });
}

export function perform(api: Functions, [name, args]: Call): unknown {
  const called = api[name];
  if (!called) throw new Error(`There is no function ${name}.`);
  // On its way to the page, as JSON, an argument that was left out becomes null.
  return called(...(args.map((each) => each ?? undefined) as never[]));
}

/** Answers the page, from a worker. */
export function answer(api: Functions): void {
  self.onmessage = async ({ data }: MessageEvent<Call>) => {
    try {
      self.postMessage({ result: await perform(api, data) } satisfies Answer);
    } catch (error) {
      self.postMessage({ failure: messageOf(error) } satisfies Answer);
    }
  };
}

/** Takes one call at a time. */
export function callsTo<Api>(worker: Worker): Remote<Api> {
  return remote(
    (call) =>
      new Promise((resolve, reject) => {
        worker.onmessage = ({ data }: MessageEvent<Answer>) => {
          if ('failure' in data) reject(new Error(data.failure));
          else resolve(data.result);
        };
        worker.onerror = ({ message }) => {
          reject(new Error(`A worker failed: ${message}`));
        };
        worker.postMessage(call);
      }),
  );
}
