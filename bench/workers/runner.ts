/** What the page can ask of every runtime's worker. */
import { at } from '../../common/arrays';
import type { Segment } from '../../models/listener/encoder-decoder/segments';
import type { BackendName } from '../../models/ops/ops';
import { Turns, type TurnModels } from '../../workers/diagnostics/speed/turn';
import type { Outputs } from '../agreement';
import type { ProductName } from '../peers/onnx-export';

export interface Opening {
  backend: BackendName;
  /** Only onnxruntime has a choice. */
  product?: ProductName;
}

export interface Runner {
  /** Loads the models, and takes a first turn. */
  start(opening: Opening): Promise<void>;
  /** Loads the models, and fills the memory. */
  open(opening: Opening): Promise<void>;
  outputs(): Promise<Outputs>;
  turnMs(): Promise<number>;
  stepMs(rows: number): Promise<number>;
}

export const WEIGHTS_URL = new URL('/weights/', location.href).href;

export function runner<Encoded extends Segment>(
  load: (opening: Opening) => Promise<TurnModels<Encoded>>,
  /** What a runtime does when it is first idle. */
  tune?: () => Promise<void>,
): { api: Runner; turns: () => Turns<Encoded> } {
  let opened: Turns<Encoded> | undefined;
  const turns = (): Turns<Encoded> => {
    if (!opened) throw new Error('The runtime is not open.');
    return opened;
  };
  const api: Runner = {
    async start(opening) {
      await new Turns(await load(opening)).turn();
    },
    async open(opening) {
      const models = await load(opening);
      await tune?.();
      opened = await Turns.open(models);
    },
    async outputs() {
      const written = await turns().turn();
      const { feelings } = at(turns().memory, turns().memory.length - 1);
      if (!feelings) throw new Error('The message was not read.');
      return { feelings, written };
    },
    turnMs: () => turns().turnMs(),
    stepMs: (rows) => turns().stepMs(rows),
  };
  return { api, turns };
}
