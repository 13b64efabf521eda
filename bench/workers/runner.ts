/** What the page can ask of every runtime's worker. */
import type { BackendName } from '../../models/ops/ops';
import { Turns, type TurnModels } from '../../workers/diagnostics/speed/turn';

export interface Opening {
  backend: BackendName;
}

export interface Runner {
  /** Loads the models, and takes a first turn. */
  start(opening: Opening): Promise<void>;
  /** Loads the models, and fills the memory. */
  open(opening: Opening): Promise<void>;
  turnMs(): Promise<number>;
  stepMs(rows: number): Promise<number>;
}

export const WEIGHTS_URL = new URL('/weights/', location.href).href;

export function runner(
  load: (opening: Opening) => Promise<TurnModels>,
  /** What a runtime does when it is first idle. */
  whenIdle?: () => Promise<void>,
): { api: Runner; turns: () => Turns } {
  let opened: Turns | undefined;
  const turns = (): Turns => {
    if (!opened) throw new Error('The runtime is not open.');
    return opened;
  };
  const api: Runner = {
    async start(opening) {
      await new Turns(await load(opening)).turn();
    },
    async open(opening) {
      const models = await load(opening);
      await whenIdle?.();
      opened = await Turns.open(models);
    },
    turnMs: () => turns().turnMs(),
    stepMs: (rows) => turns().stepMs(rows),
  };
  return { api, turns };
}
