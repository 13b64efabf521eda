/** What the page can ask of a runtime. */
import type { BackendName } from '../../models/ops/ops';

export interface Opening {
  backend: BackendName;
  threads: number;
}

export interface Runner {
  /** Loads the models, and takes a first turn. */
  start(opening: Opening): Promise<void>;
  /** Loads the models, and fills the memory. */
  open(opening: Opening): Promise<void>;
  turnMs(): Promise<number>;
  stepMs(rows: number): Promise<number>;
  segmentMs(): Promise<number>;
}

export const WEIGHTS_URL = new URL('/weights/', location.href).href;
