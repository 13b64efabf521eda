/** Gathers kernel dispatches, and submits them in one compute pass when a result is wanted. */
import * as tf from '@tensorflow/tfjs';
import type { Recording } from '../ops';
import { registerBackend, type TensorBuffers } from './tfjs-backend';

/** Every kernel's workgroup size. */
export const THREADS = 64;

export interface Launch {
  /** The kernel's `Params`: its integers and flags, then its floats. */
  integers: (number | boolean)[];
  floats?: number[];
  /** From binding 1 on. A kernel never reads one that its flags say is absent. */
  tensors: (tf.Tensor | undefined)[];
  workgroups: [x: number, y: number];
}

interface Dispatch {
  pipeline: GPUComputePipeline;
  bindings: GPUBindGroup;
  workgroups: Launch['workgroups'];
}

/** Dispatches that are not yet submitted, and the clean-ups that must wait until they are. */
interface Work {
  dispatches: Dispatch[];
  cleanUps: (() => void)[];
}

const ERROR_SCOPES: GPUErrorFilter[] = ['validation', 'out-of-memory', 'internal'];

export class Queue {
  private work: Work = { dispatches: [], cleanUps: [] };
  private readonly absent: GPUBuffer;
  /** Settles when every failure so far is known. It stays rejected after the first. */
  private health: Promise<void> = Promise.resolve();

  static async open(device: GPUDevice, info: GPUAdapterInfo): Promise<Queue> {
    const buffers = await registerBackend(device, info, (destroy) => {
      queue.work.cleanUps.push(destroy);
    });
    const queue: Queue = new Queue(device, buffers);
    return queue;
  }

  private constructor(
    private readonly device: GPUDevice,
    readonly buffers: TensorBuffers,
  ) {
    for (const filter of ERROR_SCOPES) device.pushErrorScope(filter);
    this.absent = device.createBuffer({ size: 4, usage: GPUBufferUsage.STORAGE });
  }

  /** Compiles a kernel, and gives the function that queues it. */
  async compile(code: string): Promise<(launch: Launch) => void> {
    const { device } = this;
    const pipeline = await device.createComputePipelineAsync({
      layout: 'auto',
      compute: { module: device.createShaderModule({ code }), constants: { THREADS } },
    });
    return ({ integers, floats = [], tensors, workgroups }) => {
      const buffers = [
        this.params(integers, floats),
        ...tensors.map((tensor) => (tensor ? this.buffers.of(tensor) : this.absent)),
      ];
      const bindings = device.createBindGroup({
        layout: pipeline.getBindGroupLayout(0),
        entries: buffers.map((buffer, binding) => ({ binding, resource: { buffer } })),
      });
      this.work.dispatches.push({ pipeline, bindings, workgroups });
    };
  }

  /** A replay makes no buffer and no bind group: the recording holds on to the step's own. */
  record(step: () => void): Recording {
    const before = this.work;
    const recorded: Work = (this.work = { dispatches: [], cleanUps: [] });
    try {
      tf.tidy(step);
    } finally {
      this.work = before;
    }
    return {
      replay: (times) => {
        for (let i = 0; i < times; i++) this.work.dispatches.push(...recorded.dispatches);
      },
      dispose: () => {
        this.work.cleanUps.push(...recorded.cleanUps);
      },
    };
  }

  async read(tensor: tf.Tensor): Promise<Float32Array | Int32Array> {
    const buffer = this.buffers.of(tensor);
    this.submit();
    const [bytes] = await Promise.all([this.buffers.download(buffer), this.checkErrors()]);
    return tensor.dtype === 'int32' ? new Int32Array(bytes) : new Float32Array(bytes);
  }

  close(): void {
    this.buffers.close();
    this.device.destroy();
  }

  private params(integers: Launch['integers'], floats: number[]): GPUBuffer {
    const size = 16 * Math.ceil((integers.length + floats.length) / 4);
    const bytes = new ArrayBuffer(size);
    new Int32Array(bytes).set(integers.map(Number));
    new Float32Array(bytes).set(floats, integers.length);
    const usage = GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST;
    const buffer = this.device.createBuffer({ size, usage });
    this.device.queue.writeBuffer(buffer, 0, bytes);
    this.work.cleanUps.push(() => {
      buffer.destroy();
    });
    return buffer;
  }

  private submit(): void {
    const { dispatches, cleanUps } = this.work;
    this.work = { dispatches: [], cleanUps: [] };
    if (dispatches.length > 0) {
      const encoder = this.device.createCommandEncoder();
      const pass = encoder.beginComputePass();
      for (const { pipeline, bindings, workgroups } of dispatches) {
        pass.setPipeline(pipeline);
        pass.setBindGroup(0, bindings);
        pass.dispatchWorkgroups(...workgroups);
      }
      pass.end();
      this.device.queue.submit([encoder.finish()]);
    }
    for (const cleanUp of cleanUps) cleanUp();
  }

  /** After an error a read gives zeros and no complaint, so every read asks the error scopes. */
  private checkErrors(): Promise<void> {
    const errors = ERROR_SCOPES.map(() => this.device.popErrorScope());
    for (const filter of ERROR_SCOPES) this.device.pushErrorScope(filter);
    this.health = Promise.all([Promise.all(errors), this.health]).then(([found]) => {
      const error = found.find((candidate) => candidate !== null);
      if (error) throw new Error(`The GPU reported an error: ${error.message}`);
    });
    return this.health;
  }
}
