/** The reader, for the peers. It reads one window, and gives the logits of all four heads. */
import { at, range } from '../../common/arrays';
import { EMOTIONS, FEELINGS, RISKS, TOPICS } from '../../common/labels';
import type { Weights } from '../../models/weights/load';
import type { ReaderConfig } from '../../models/weights/manifest';
import type { Algebra, Graph, Layer } from './algebra';
import { joined, stacked } from './parameters';

export function readerGraph<T>(a: Algebra<T>, config: ReaderConfig, weights: Weights): Graph<T> {
  const { vocabulary, embeddingWidth, width, heads, feedForward, windowTokens, epsilon } = config;
  const linear = (columns: number, parts: Record<string, number>): Layer<T> => {
    const entries = Object.entries(parts);
    const biases = entries.map(([name, rows]) => weights.floats(`${name}.bias`, rows));
    const matrices = entries.map(([name, rows]) => weights.matrix(name, rows, columns));
    return a.linear(stacked(matrices), joined(Float32Array, biases));
  };
  const norm = (name: string, size = width): Layer<T> =>
    a.norm(epsilon, weights.floats(`${name}.weight`, size), weights.floats(`${name}.bias`, size));

  const words = a.embedding(weights.matrix('words', vocabulary, embeddingWidth));
  const shape = [windowTokens, embeddingWidth];
  const positions = a.constant(weights.floats('positions', ...shape), shape);
  const wordNorm = norm('norm', embeddingWidth);
  const widen = embeddingWidth === width ? undefined : linear(embeddingWidth, { widen: width });
  const scale = a.constant(Float32Array.of(1 / Math.sqrt(width / heads)), []);
  const blocks = range(config.layers).map((layer) => {
    const name = `blocks.${layer}`;
    return {
      project: linear(width, { [`${name}.query`]: width, [`${name}.key_value`]: 2 * width }),
      output: linear(width, { [`${name}.output`]: width }),
      attentionNorm: norm(`${name}.attention_norm`),
      up: linear(width, { [`${name}.up`]: feedForward }),
      down: linear(feedForward, { [`${name}.down`]: width }),
      norm: norm(`${name}.norm`),
    };
  });
  const logits = linear(width, {
    feelings: FEELINGS.length,
    emotions: EMOTIONS.length,
    risks: RISKS.length,
    topics: TOPICS.length,
  });

  return (input) => {
    const [ids, places] = [input('ids', ['T'], 'int32'), input('positions', ['T'], 'int32')];
    let x = wordNorm(a.add(words(ids), a.gather(positions, places, 0)));
    if (widen) x = widen(x);
    for (const block of blocks) {
      const parts = a.split(block.project(x), 3).map((part) => a.reshape(part, [0, heads, -1]));
      const queries = a.transpose(at(parts, 0), [1, 0, 2]);
      const scores = a.multiply(a.matMul(queries, a.transpose(at(parts, 1), [1, 2, 0])), scale);
      const mixed = a.matMul(a.softmax(scores), a.transpose(at(parts, 2), [1, 0, 2]));
      const merged = a.reshape(a.transpose(mixed, [1, 0, 2]), [0, -1]);
      x = block.attentionNorm(a.add(block.output(merged), x));
      x = block.norm(a.add(block.down(a.gelu(block.up(x))), x));
    }
    return { logits: logits(a.mean(x, 0)) };
  };
}
