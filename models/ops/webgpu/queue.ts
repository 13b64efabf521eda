/** Gathers kernel dispatches, and submits them in one compute pass when a result is wanted. */
import * as tf from '@tensorflow/tfjs';
import type { Recording } from '../ops';
import { Readback } from './readback';
import { registerBackend, type TensorBuffers } from './tfjs-backend';

/** Every kernel's workgroup size. */
export const THREADS = 64;

export interface Launch {
  /** The kernel's `Params`: its integers and flags, then its floats. */
  integers: (number | boolean)[];
  floats?: number[];
  /** From binding 1 on. A kernel never touches one that its flags say is absent. */
  tensors: (tf.Tensor | undefined)[];
  workgroups: [x: number, y: number];
}

export type Kernel = (launch: Launch) => void;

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
  /** A stand-in for each binding, since one that can be written may be bound only once. */
  private readonly absent: GPUBuffer[] = [];
  private readonly readback: Readback;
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
    this.readback = new Readback(device);
  }

  /** Uploads a tensor for good, and now, which frees the host's copy. */
  resident(tensor: tf.Tensor): tf.Tensor {
    this.buffers.of(tensor);
    return tf.keep(tensor);
  }

  /** Compiles a kernel, and gives the function that queues it. */
  async compile(code: string, overrides: Record<string, number> = {}): Promise<Kernel> {
    const { device } = this;
    const constants = { THREADS, ...overrides };
    const pipeline = await device.createComputePipelineAsync({
      layout: 'auto',
      compute: { module: device.createShaderModule({ code }), constants },
    });
    return ({ integers, floats = [], tensors, workgroups }) => {
      const buffers = [
        this.params(integers, floats),
        ...tensors.map((tensor, i) => (tensor ? this.buffers.of(tensor) : this.standIn(i))),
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
    const [bytes] = await Promise.all([this.readback.bytesOf(buffer), this.checkErrors()]);
    return tensor.dtype === 'int32' ? new Int32Array(bytes) : new Float32Array(bytes);
  }

  close(): void {
    this.buffers.close();
    this.device.destroy();
  }

  private standIn(index: number): GPUBuffer {
    const usage = GPUBufferUsage.STORAGE;
    return (this.absent[index] ??= this.device.createBuffer({ size: 16, usage }));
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
