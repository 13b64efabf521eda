/** Gathers kernel dispatches, and submits them, a compute pass to a submit, when a result is wanted. */
import * as tf from '@tensorflow/tfjs';
import { BackendError, messageOf } from '../../../common/errors';
import type { Recording } from '../ops';
import { declarationsIn, encodeParams, named } from './declarations';
import { Readback } from './readback';
import { registerBackend, type TensorBuffers } from './tfjs-backend';

/** Every kernel's workgroup size. */
export const THREADS = 64;

/**
 * A phone's system resets a GPU whose submit runs for about two seconds. This many multiplications
 * take a fifth of that at 10 billion a second, which is slow for a phone.
 */
export const MOST_COST_A_SUBMIT = 4e9;

export interface Launch {
  /** The fields of the kernel's `Params`, by name. */
  params: Record<string, number | boolean>;
  /** Its storage bindings, by name. A kernel never touches one that its params say is absent. */
  tensors: Record<string, tf.Tensor | undefined>;
  workgroups: [x: number, y: number];
  /** About how many multiplications it does, if they are many. */
  cost?: number;
}

export type Kernel = (launch: Launch) => void;

interface Dispatch extends Required<Pick<Launch, 'workgroups' | 'cost'>> {
  pipeline: GPUComputePipeline;
  bindings: GPUBindGroup;
}

/** Dispatches that are not yet submitted, and the clean-ups that must wait until they are. */
interface Work {
  dispatches: Dispatch[];
  cleanUps: (() => void)[];
}

const ERROR_SCOPES: GPUErrorFilter[] = ['validation', 'out-of-memory', 'internal'];

function gpuFailure(cause: unknown): never {
  throw cause instanceof BackendError ? cause : new BackendError(messageOf(cause), { cause });
}

export class Queue {
  private work: Work = { dispatches: [], cleanUps: [] };
  /** A stand-in for each binding, since one that can be written may be bound only once. */
  private readonly absent: GPUBuffer[] = [];
  private readonly readback: Readback;
  /** Settles when every failure so far is known. It stays rejected after the first. */
  private health: Promise<void> = Promise.resolve();
  /** The submits that no read has yet seen the end of. */
  private submitsInFlight = 0;

  /** A read fails when it has waited for `submitLimitMs` for each submit that is ahead of it. */
  static async open(
    device: GPUDevice,
    info: GPUAdapterInfo,
    submitLimitMs: number,
  ): Promise<Queue> {
    const buffers = await registerBackend(device, info, (destroy) => {
      queue.work.cleanUps.push(destroy);
    });
    const queue: Queue = new Queue(device, buffers, submitLimitMs);
    return queue;
  }

  private constructor(
    private readonly device: GPUDevice,
    readonly buffers: TensorBuffers,
    private readonly submitLimitMs: number,
  ) {
    for (const filter of ERROR_SCOPES) device.pushErrorScope(filter);
    this.readback = new Readback(device);
  }

  /** Uploads a tensor for good, and now, which frees the host's copy. */
  resident(tensor: tf.Tensor): tf.Tensor {
    this.buffers.of(tensor);
    return tf.keep(tensor);
  }

  /**
   * Compiles a kernel, and gives the function that queues it. `THREADS` and the `constants` are added
   * as WGSL's `const`, since not every compiler takes an array whose size is an `override`.
   */
  async compile(source: string, constants: Record<string, number> = {}): Promise<Kernel> {
    const { device } = this;
    const declared = declarationsIn(source);
    const lines = Object.entries({ THREADS, ...constants }).map(([k, v]) => `const ${k} = ${v}u;`);
    const module = device.createShaderModule({ code: [source, ...lines].join('\n') });
    const pipeline = await device
      .createComputePipelineAsync({ layout: 'auto', compute: { module } })
      .catch(gpuFailure);
    const layout = pipeline.getBindGroupLayout(0);
    return ({ params, tensors, workgroups, cost = 0 }) => {
      const entries = declared.storage.map(({ name, binding }) => {
        const tensor = named(tensors, name);
        const buffer = tensor ? this.buffers.of(tensor) : this.standIn(binding);
        return { binding, resource: { buffer } };
      });
      entries.push({
        binding: 0,
        resource: { buffer: this.uniform(encodeParams(declared, params)) },
      });
      const bindings = device.createBindGroup({ layout, entries });
      this.work.dispatches.push({ pipeline, bindings, workgroups, cost });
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
    let timer: ReturnType<typeof setTimeout> | undefined;
    const tooLate = new Promise<never>((_, reject) => {
      const error = new BackendError('The GPU stopped answering.');
      timer = setTimeout(reject, (1 + this.submitsInFlight) * this.submitLimitMs, error);
    });
    try {
      const read = Promise.all([this.readback.bytesOf(buffer), this.checkErrors()]);
      const [bytes] = await Promise.race([read, tooLate]).catch(gpuFailure);
      this.submitsInFlight = 0;
      return tensor.dtype === 'int32' ? new Int32Array(bytes) : new Float32Array(bytes);
    } finally {
      clearTimeout(timer);
    }
  }

  close(): void {
    this.buffers.close();
    this.device.destroy();
  }

  private submit(): void {
    const { dispatches, cleanUps } = this.work;
    this.work = { dispatches: [], cleanUps: [] };
    for (const batch of inSubmits(dispatches)) {
      const encoder = this.device.createCommandEncoder();
      const pass = encoder.beginComputePass();
      for (const { pipeline, bindings, workgroups } of batch) {
        pass.setPipeline(pipeline);
        pass.setBindGroup(0, bindings);
        pass.dispatchWorkgroups(...workgroups);
      }
      pass.end();
      this.device.queue.submit([encoder.finish()]);
      this.submitsInFlight++;
    }
    for (const cleanUp of cleanUps) cleanUp();
  }

  private standIn(binding: number): GPUBuffer {
    const usage = GPUBufferUsage.STORAGE;
    return (this.absent[binding] ??= this.device.createBuffer({ size: 16, usage }));
  }

  private uniform(bytes: ArrayBuffer): GPUBuffer {
    const usage = GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST;
    const buffer = this.device.createBuffer({ size: bytes.byteLength, usage });
    this.device.queue.writeBuffer(buffer, 0, bytes);
    this.work.cleanUps.push(() => {
      buffer.destroy();
    });
    return buffer;
  }

  /** After an error a read gives zeros and no complaint, so every read asks the error scopes. */
  private checkErrors(): Promise<void> {
    const errors = ERROR_SCOPES.map(() => this.device.popErrorScope());
    for (const filter of ERROR_SCOPES) this.device.pushErrorScope(filter);
    this.health = Promise.all([Promise.all(errors), this.health]).then(([found]) => {
      const error = found.find((candidate) => candidate !== null);
      if (error) throw new BackendError(`The GPU reported an error: ${error.message}`);
    });
    return this.health;
  }
}

export function inSubmits(dispatches: Dispatch[]): Dispatch[][] {
  const submits: Dispatch[][] = [];
  let cost = Infinity;
  for (const dispatch of dispatches) {
    if (cost + dispatch.cost > MOST_COST_A_SUBMIT) {
      submits.push([]);
      cost = 0;
    }
    submits.at(-1)?.push(dispatch);
    cost += dispatch.cost;
  }
  return submits;
}
