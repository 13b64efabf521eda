/** What the listener's two stacks have in common, for the peers. */
import { range } from '../../common/arrays';
import type { Weights } from '../../models/weights/load';
import type { ListenerConfig } from '../../models/weights/manifest';
import type { Algebra, Layer } from './algebra';
import { byHead, distanceTable, stacked } from './parameters';

interface SelfAttention<T> {
  /** Takes [T, W] to the queries, keys and values, each [H, T, D]. */
  project(x: T): [queries: T, keys: T, values: T];
  contentBias: T; // [H, 1, D]
  positionBias: T; // [H, 1, D]
  table: T; // [H, distances, D]
  output: Layer<T>;
}

export class Parts<T> {
  readonly inner: number;

  constructor(
    private readonly a: Algebra<T>,
    private readonly config: ListenerConfig,
    private readonly weights: Weights,
    /** The rows that the stack takes from the tables of distances. */
    private readonly places: number[],
  ) {
    this.inner = config.heads * config.headWidth;
  }

  words(): Layer<T> {
    return this.a.embedding(
      this.weights.matrix('words', this.config.vocabulary, this.config.width),
    );
  }

  linear(parts: Record<string, number>, columns = this.config.width): Layer<T> {
    const entries = Object.entries(parts);
    return this.a.linear(
      stacked(entries.map(([name, rows]) => this.weights.matrix(name, rows, columns))),
    );
  }

  norm(name: string): Layer<T> {
    const { epsilon, width } = this.config;
    return this.a.norm(epsilon, this.weights.floats(`${name}.norm.weight`, width));
  }

  /** As [H, 1, the rows taken]. */
  biases(name: string, rows: number, taken = range(rows)): T {
    const { heads } = this.config;
    const values = byHead(this.weights.floats(name, rows, heads), heads, taken);
    return this.a.constant(values, [heads, 1, taken.length]);
  }

  distanceBias(stack: string): T {
    return this.biases(`${stack}.distance_bias`, 2 * this.config.maxDistance + 1, this.places);
  }

  /** Takes [T, H * D] to [H, T, D]. */
  toHeads(x: T): T {
    return this.a.transpose(this.a.reshape(x, [0, this.config.heads, -1]), [1, 0, 2]);
  }

  /** Takes [H, T, D] to [T, W]. */
  output(name: string): Layer<T> {
    const linear = this.linear({ [`${name}.output`]: this.config.width }, this.inner);
    return (mixed) => linear(this.a.reshape(this.a.transpose(mixed, [1, 0, 2]), [0, -1]));
  }

  selfAttention(name: string): SelfAttention<T> {
    const { a, config, weights, inner, places } = this;
    const { heads, headWidth } = config;
    const norm = this.norm(name);
    const linear = this.linear({ [`${name}.query`]: inner, [`${name}.key_value`]: 2 * inner });
    const bias = (kind: string): T =>
      a.constant(weights.floats(`${name}.${kind}`, heads, headWidth), [heads, 1, headWidth]);
    return {
      project: (x) => a.split(linear(norm(x)), 3).map((part) => this.toHeads(part)) as [T, T, T],
      contentBias: bias('content_bias'),
      positionBias: bias('position_bias'),
      table: a.constant(distanceTable(config, weights, name, places), [
        heads,
        places.length,
        headWidth,
      ]),
      output: this.output(name),
    };
  }

  feedForward(name: string): Layer<T> {
    const { a } = this;
    const { width, feedForward } = this.config;
    const norm = this.norm(name);
    const widen = this.linear({ [`${name}.gate`]: feedForward, [`${name}.up`]: feedForward });
    const down = this.linear({ [`${name}.down`]: width }, feedForward);
    return (x) => {
      const [gate, up] = a.split(widen(norm(x)), 2) as [T, T];
      return a.add(down(a.multiply(a.gelu(gate), up)), x);
    };
  }
}
