/** Adds up how far a folder's download has got, and how long the rest will take. */
import { sum } from '../../common/arrays';
import type { WeightFile } from '../../models/weights/manifest';
import type { Progress } from '../wire';

/** A speed taken over less than this says little. */
const SPEED_KNOWN_AFTER_MS = 300;
/** A fast connection brings thousands of pieces a second, and the page redraws for each report. */
const REPORT_EVERY_MS = 100;

export class ProgressMeter {
  /** By path: each file that is expected, and any other that has been asked for. */
  private readonly files = new Map<string, { loaded: number; total: number }>();
  private readonly network = { bytes: 0, ms: 0, since: 0, requests: 0 };
  private reportedAt = -Infinity;

  constructor(
    expected: WeightFile[],
    private readonly onProgress: (progress: Progress) => void,
  ) {
    for (const { path, bytes } of expected) this.files.set(path, { loaded: 0, total: bytes });
  }

  /** Follows one request. Time counts toward the speed only while some request is open. */
  async during<Result>(
    file: WeightFile,
    request: (onBytes: (count: number) => void) => Promise<Result>,
  ): Promise<Result> {
    const { network } = this;
    if (network.requests++ === 0) network.since = performance.now();
    let arrived = 0;
    try {
      return await request((count) => {
        const now = performance.now();
        network.bytes += count;
        network.ms += now - network.since;
        network.since = now;
        this.set(file, Math.min((arrived += count), file.bytes));
        if (now - this.reportedAt >= REPORT_EVERY_MS) this.report();
      });
    } finally {
      network.requests--;
    }
  }

  finish(file: WeightFile): void {
    this.set(file, file.bytes);
    this.report();
  }

  restart(file: WeightFile): void {
    this.set(file, 0);
    this.report(true);
  }

  private set({ path, bytes }: WeightFile, loaded: number): void {
    this.files.set(path, { loaded, total: bytes });
  }

  private report(retrying = false): void {
    this.reportedAt = performance.now();
    const files = [...this.files.values()];
    const loadedBytes = sum(files.map(({ loaded }) => loaded));
    const totalBytes = sum(files.map(({ total }) => total));
    const { bytes, ms } = this.network;
    const secondsLeft =
      ms < SPEED_KNOWN_AFTER_MS ? undefined : (((totalBytes - loadedBytes) / bytes) * ms) / 1000;
    this.onProgress({ loadedBytes, totalBytes, secondsLeft, retrying });
  }
}
