/** A peer behind the reader's and the listener's own methods, so that it takes the same turn. */
import { at, logSumExp, range, sum } from '../../common/arrays';
import { byLabel, FEELINGS, type Feelings } from '../../common/labels';
import type { Writing, Written } from '../../models/listener/encoder-decoder/listener';
import { rememberedFrom, type Segment } from '../../models/listener/encoder-decoder/segments';
import { END, START } from '../../models/ops/ops';
import { seededRandom } from '../../common/random';
import { parseTokenizer, type Tokenizer } from '../../models/tokenizer';
import type { WeightSource } from '../../models/weights/load';
import type { ListenerConfig } from '../../models/weights/manifest';
import type { TurnModels } from '../../workers/diagnostics/speed/turn';
import { named, type Named, type Peer } from './algebra';
import { MOST_STEPS } from './listener-graphs';
import { placeOf } from './parameters';
import { sample } from './sample';

const [CLS, SEP] = [2, 3];

const integers = <T>(peer: Peer<T>, values: number[]): T =>
  peer.tensor(Int32Array.from(values), [values.length]);

const prefixed = <T>(prefix: string, tensors: Named<T>): Named<T> =>
  Object.fromEntries(Object.entries(tensors).map(([name, each]) => [`${prefix}.${name}`, each]));

const tokensIn = (segments: readonly Segment[]): number =>
  sum(segments.map(({ tokens }) => tokens.length));

/** Reads a text that fits in one window. */
async function read<T>(peer: Peer<T>, tokens: number[]): Promise<{ feelings: Feelings }> {
  const ids = [CLS, ...tokens, SEP];
  const inputs = { ids: integers(peer, ids), positions: integers(peer, range(ids.length)) };
  const output = named(await peer.run('reader', inputs), 'logits');
  const logits = (await peer.read(output)).subarray(0, FEELINGS.length);
  peer.dispose([...Object.values(inputs), output]);
  const normaliser = logSumExp(logits);
  return { feelings: byLabel(FEELINGS, (_, i) => Math.exp(at(logits, i) - normaliser)) };
}

/** Holds one conversation. Its memory stays in the peer's tensors, and only moves forward. */
class PeerListener<T> {
  private held: Named<T>;

  constructor(
    private readonly peer: Peer<T>,
    readonly config: ListenerConfig,
    readonly tokenizer: Tokenizer,
  ) {
    const { layers, heads, headWidth } = config;
    this.held = this.emptyCaches(2 * layers, [heads, headWidth, 0], [heads, 0, headWidth]);
  }

  async encode(segment: Segment, memory: readonly Segment[]): Promise<Segment> {
    const { peer, config } = this;
    const { maxDistance, maxAge } = config;
    const all = [...memory, segment];
    const first = rememberedFrom(all, all.length, config);
    const agesOf = ({ tokens, message }: Segment): number[] =>
      tokens.map(() => Math.min(segment.message - message, maxAge));
    const [queries, keys] = [segment.tokens.length, tokensIn(all)];
    const places = new Int32Array(queries * keys).map((_, i) => {
      const query = Math.floor(i / keys);
      return query * (2 * maxDistance + 1) + placeOf(keys - queries + query - (i % keys), config);
    });
    const { feelings } = segment;
    const shares = [...FEELINGS.map((feeling) => feelings?.[feeling] ?? 0), feelings ? 0 : 1];
    const inputs = {
      ...prefixed('past', this.held),
      ids: integers(peer, segment.tokens),
      feelings: peer.tensor(Float32Array.from(shares), [1, shares.length]),
      places: peer.tensor(places, [queries, keys]),
      forgotten: integers(peer, [tokensIn(all.slice(0, first))]),
      ages: integers(peer, all.slice(first).flatMap(agesOf)),
    };
    this.held = await peer.run('encoder', inputs);
    peer.dispose(Object.values(inputs));
    return segment;
  }

  async *write(_: readonly Segment[], writing: Writing): AsyncGenerator<Written[]> {
    const { peer } = this;
    const { layers, heads, headWidth, vocabulary } = this.config;
    const source = prefixed('memory', this.held);
    const random = seededRandom(writing.seed);
    const lanes = range(writing.candidates).map(() => ({
      tokens: [START],
      scores: [] as number[],
    }));
    const empty = [heads, lanes.length, 0, headWidth];
    let caches = this.emptyCaches(layers, empty, empty);

    for (const step of range(writing.maxTokens)) {
      const inputs = {
        ...prefixed('past', caches),
        ids: integers(
          peer,
          lanes.map(({ tokens }) => at(tokens, step)),
        ),
        stepsLeft: integers(peer, [MOST_STEPS - 1 - step]),
      };
      const outputs = await peer.run('decoder', { ...inputs, ...source });
      const output = named(outputs, 'probabilities');
      const probabilities = await peer.read(output);
      peer.dispose([...Object.values(inputs), output]);
      delete outputs.probabilities;
      caches = outputs;
      lanes.forEach(({ tokens, scores }, lane) => {
        const row = probabilities.subarray(lane * vocabulary, (lane + 1) * vocabulary);
        const token = sample(row, tokens, random(), writing);
        tokens.push(token);
        scores.push(Math.log(at(row, token)));
      });
    }
    peer.dispose(Object.values(caches));
    yield lanes.map(({ tokens, scores }) => {
      const end = tokens.includes(END) ? tokens.indexOf(END) : tokens.length;
      return {
        tokens: tokens.slice(1, end),
        ended: end < tokens.length,
        scores: scores.slice(0, end),
      };
    });
  }

  private emptyCaches(layers: number, keys: number[], values: number[]): Named<T> {
    return Object.fromEntries(
      range(layers).flatMap((layer) => [
        [`keys.${layer}`, this.peer.tensor(new Float32Array(), keys)],
        [`values.${layer}`, this.peer.tensor(new Float32Array(), values)],
      ]),
    );
  }
}

export async function peerModels<T>(
  peer: Peer<T>,
  source: WeightSource,
): Promise<TurnModels<Segment>> {
  const { reader, listener } = source.manifest;
  const readerTokenizer = parseTokenizer(await source.read(reader.tokenizer));
  const listenerTokenizer = parseTokenizer(await source.read(listener.tokenizer));
  return {
    reader: { read: (text) => read(peer, readerTokenizer.encode(text)) },
    listener: new PeerListener(peer, listener.config, listenerTokenizer),
  };
}
