/** Reads a kernel's `Params` and bindings from its WGSL, so that they are declared only there. */

export interface Declarations {
  /** Names are in camel case, and in the order of the struct's fields. */
  params: { name: string; isFloat: boolean }[];
  storage: { name: string; binding: number }[];
}

const camelCase = (name: string): string =>
  name.replace(/_(\w)/g, (_, letter: string) => letter.toUpperCase());

export function declarationsIn(source: string): Declarations {
  const code = source.replace(/\/\/.*/g, '');
  const fields = /struct Params \{([^}]*)\}/.exec(code)?.[1] ?? '';
  return {
    params: [...fields.matchAll(/(\w+): (\w+)/g)].map(([, name = '', type]) => ({
      name: camelCase(name),
      isFloat: type === 'f32',
    })),
    storage: [...code.matchAll(/@binding\((\d+)\) var<storage[^>]*> (\w+)/g)].map(
      ([, binding, name = '']) => ({ name: camelCase(name), binding: Number(binding) }),
    ),
  };
}

/** A name that the host leaves out would otherwise pass for a zero, or for an absent tensor. */
export function named<Value>(values: Record<string, Value>, name: string): Value {
  if (!(name in values)) throw new TypeError(`A kernel was launched without "${name}".`);
  return values[name] as Value;
}

export function encodeParams(
  { params }: Declarations,
  values: Record<string, number | boolean>,
): ArrayBuffer {
  const bytes = new ArrayBuffer(16 * Math.ceil(params.length / 4));
  const [integers, floats] = [new Int32Array(bytes), new Float32Array(bytes)];
  params.forEach(({ name, isFloat }, index) => {
    (isFloat ? floats : integers)[index] = Number(named(values, name));
  });
  return bytes;
}
