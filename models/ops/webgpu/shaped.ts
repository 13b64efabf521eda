/** A kernel that is compiled for each shape of product, in whichever variant is chosen for it. */
import { at } from '../../../common/arrays';
import { onlyVariant, shapeOf, type Shape, type VariantChoice } from '../variants';
import type { Kernel, Queue } from './queue';

export interface Variant {
  source: string;
  /** How many threads share an output. Sharing fills a wide GPU, at the price of barriers. */
  split: number;
}

/** How many tokens a thread takes. */
const TOKENS: Record<Shape, number> = { one: 1, few: 4, many: 8 };

interface Compiled {
  kernel: Kernel;
  split: number;
  tokensEach: number;
}

export interface Shaped {
  /** The first is the default. */
  names: string[];
  /** Compiles them, or with no choice the default. It must have been called before `forTokens`. */
  use(choice?: VariantChoice): Promise<void>;
  forTokens(tokens: number): Compiled;
}

export function shapedKernel(
  queue: Queue,
  variants: Record<string, Variant>,
  first: string,
  constants: Record<string, number> = {},
): Shaped {
  const kernels = new Map<string, Promise<Kernel>>();
  async function compileOne(shape: Shape, name: string): Promise<Compiled> {
    const variant = variants[name];
    if (!variant) throw new RangeError(`The kernel has no variant "${name}".`);
    const [{ source, split }, tokensEach, key] = [variant, TOKENS[shape], `${shape} ${name}`];
    const kernel =
      kernels.get(key) ?? queue.compile(source, { ...constants, TOKENS: tokensEach, SPLIT: split });
    kernels.set(key, kernel);
    return { kernel: await kernel, split, tokensEach };
  }
  const shapes = Object.keys(TOKENS) as Shape[];
  const compileAll = (choice: VariantChoice): Promise<Compiled[]> =>
    Promise.all(shapes.map((shape) => compileOne(shape, choice[shape])));

  let compiled: Compiled[] = [];
  return {
    names: [...new Set([first, ...Object.keys(variants)])],
    async use(choice = onlyVariant(first)) {
      compiled = await compileAll(choice);
    },
    forTokens: (tokens) => at(compiled, shapes.indexOf(shapeOf(tokens))),
  };
}
