/** Starts the compiled kernels, and lets the host call them with named arguments. */
import { BackendError, messageOf } from '../../../common/errors';
import plain, { signatures } from './assembly/index.ts?assemblyscript';
import relaxed from './assembly/index.ts?assemblyscript-relaxed';

/** What `assembly/index.ts` exports, but for the variants. */
export type KernelName =
  | 'append'
  | 'attend'
  | 'attendRotary'
  | 'draw'
  | 'linear'
  | 'linear4'
  | 'logSumExp'
  | 'normalise'
  | 'openPool'
  | 'pack'
  | 'place'
  | 'toHalves';

type Exports = Record<string, ((...values: number[]) => number) | undefined>;

const VARIANT_PREFIX = 'linear4_';
/** 2 GB, as the module declares. The large listener takes about 1.3. */
const MOST_SHARED_PAGES = 32_768;

/** The module's import of its memory: "env" "memory", shared, from 1 page to 32,768. */
const SHARED_IMPORT = '\x03env\x06memory\x02\x03\x01\x80\x80\x02';
/** In as many bytes: not shared, from 1 page, with no most. */
const OWN_LIMITS = [0x00, 0x81, 0x80, 0x80, 0x00];

/** A module takes either a shared memory or its own. Five bytes say which, so one build serves both. */
function withOwnMemory(bytes: Uint8Array<ArrayBuffer>): Uint8Array<ArrayBuffer> {
  const start = String.fromCharCode(...bytes.subarray(0, 2000)).indexOf(SHARED_IMPORT);
  if (start < 0) throw new Error('The kernels were not built for a shared memory.');
  const patched = bytes.slice();
  patched.set(OWN_LIMITS, start + SHARED_IMPORT.length - OWN_LIMITS.length);
  return patched;
}

export class Assembly {
  static async open(isShared: boolean): Promise<Assembly> {
    const [withPlain, withRelaxed] = isShared
      ? [plain, relaxed]
      : [withOwnMemory(plain), withOwnMemory(relaxed)];
    if (!WebAssembly.validate(withPlain)) {
      throw new BackendError('This browser has no WebAssembly SIMD. Update it, or try another.');
    }
    const isRelaxed = WebAssembly.validate(withRelaxed);
    try {
      const limits = isShared ? { maximum: MOST_SHARED_PAGES, shared: true } : {};
      const memory = new WebAssembly.Memory({ initial: 1, ...limits });
      const bytes = isRelaxed ? withRelaxed : withPlain;
      const { module, instance } = await WebAssembly.instantiate(bytes, { env: { memory } });
      return new Assembly(module, memory, isRelaxed, instance.exports as Exports);
    } catch (cause) {
      throw new BackendError(`WebAssembly would not start: ${messageOf(cause)}`, { cause });
    }
  }

  private constructor(
    readonly module: WebAssembly.Module,
    readonly memory: WebAssembly.Memory,
    readonly isRelaxed: boolean,
    private readonly exports: Exports,
  ) {}

  /** Each of the 4-bit product's variants that this build has, and the number that it goes by. */
  linear4Variants(): Map<string, number> {
    const all = Object.keys(this.exports)
      .filter((name) => name.startsWith(VARIANT_PREFIX))
      .map((name) => {
        const variant = name.slice(VARIANT_PREFIX.length).replaceAll('_', '-');
        return [variant, this.invoke(name, [])] as const;
      });
    return new Map(all.filter(([, index]) => index > 0));
  }

  allocate(bytes: number): number {
    // A WebAssembly i32 reaches JavaScript signed.
    return this.invoke('allocate', [bytes]) >>> 0;
  }

  free(address: number): void {
    this.invoke('free', [address]);
  }

  /** Takes each argument under its name in the kernel's source, as `toNumber` gives it. */
  call<Value>(
    kernel: KernelName,
    named: Record<string, Value>,
    toNumber: (value: Value) => number,
  ): number {
    const values = (signatures[kernel] ?? []).map((name) => {
      if (!(name in named)) throw new TypeError(`The ${kernel} kernel needs "${name}".`);
      return toNumber(named[name] as Value);
    });
    return this.invoke(kernel, values);
  }

  private invoke(name: string, values: number[]): number {
    try {
      return this.exports[name]!(...values);
    } catch (cause) {
      if (!(cause instanceof WebAssembly.RuntimeError)) throw cause;
      const why = name === 'allocate' ? 'ran out of memory' : 'lost a thread or ran out of memory';
      throw new BackendError(`WebAssembly ${why}.`, { cause });
    }
  }
}
