/** Reads buffers back. `tensor.data()` caches what it read, and would miss a write in place. */

/** A batch of replies fits in this, so that reading one makes no buffer. */
const SMALL_BYTES = 16_384;

export class Readback {
  /** One small staging buffer is kept, unless it is in use. */
  private spare: GPUBuffer | undefined;

  constructor(private readonly device: GPUDevice) {
    this.spare = this.staging(SMALL_BYTES);
  }

  /** A buffer's bytes once the work submitted so far is done. */
  async bytesOf(buffer: GPUBuffer): Promise<ArrayBuffer> {
    const { size } = buffer;
    const spare = size <= SMALL_BYTES ? this.spare : undefined;
    if (spare) this.spare = undefined;
    const staging = spare ?? this.staging(size);
    try {
      const encoder = this.device.createCommandEncoder();
      encoder.copyBufferToBuffer(buffer, 0, staging, 0, size);
      this.device.queue.submit([encoder.finish()]);
      await staging.mapAsync(GPUMapMode.READ, 0, size);
      return staging.getMappedRange(0, size).slice(0);
    } finally {
      staging.unmap();
      if (spare) this.spare = spare;
      else staging.destroy();
    }
  }

  private staging(size: number): GPUBuffer {
    const usage = GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST;
    return this.device.createBuffer({ size, usage });
  }
}
