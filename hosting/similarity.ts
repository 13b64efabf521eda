/**
 * Scores a message against each service's example requests, by the matcher's vectors. Nothing is
 * trained for a config. The weights were fitted by logistic regression, for the nearest service, on
 * `tests/fixtures/resources.txt` and `tests/fixtures/safety/ordinary.txt`.
 */
import { at } from '../common/arrays';
import { countWords } from '../companion/patterns';
import { isQuestion, mayAsk } from './asking';
import everyday from './everyday.txt?raw';

/** Messages that ask for no service. What they have in common with any other text is taken out. */
export const EVERYDAY = everyday.trim().split(/\r?\n/);

/** A short text is like another by chance more often than a long one, so `length` counts. */
const WEIGHTS = {
  all: 7.4,
  nearest: 8.9,
  everyday: -2.9,
  mayAsk: 0.9,
  isQuestion: 1.4,
  length: 1.7,
  bias: -10.4,
};
/** More words than this add nothing. */
const LONG_WORDS = 25;

type Vector = Float32Array;

function dot(a: Vector, b: Vector): number {
  return a.reduce((total, x, i) => total + x * at(b, i), 0);
}

function unit(vector: Vector): Vector {
  const length = Math.sqrt(dot(vector, vector)) || 1;
  return vector.map((x) => x / length);
}

function mean(vectors: Vector[]): Vector {
  const total = new Float32Array(at(vectors, 0).length);
  for (const vector of vectors)
    vector.forEach((x, i) => (total[i] = at(total, i) + x / vectors.length));
  return total;
}

const nearest = (vector: Vector, others: Vector[]): number =>
  Math.max(...others.map((other) => dot(vector, other)));

export class Similarity {
  private readonly centre: Vector;
  private readonly everyday: Vector[];
  private readonly services: { all: Vector; each: Vector[] }[];

  /** `examples` has a list for each service. */
  constructor(everyday: Vector[], examples: Vector[][]) {
    this.centre = mean(everyday.map(unit));
    this.everyday = everyday.map((vector) => this.centred(vector));
    this.services = examples.map((vectors) => {
      const each = vectors.map((vector) => this.centred(vector));
      return { all: unit(mean(each)), each };
    });
  }

  /** For each service, the log-odds that the text is a request for it. */
  scores(text: string, embedded: Vector): number[] {
    const vector = this.centred(embedded);
    const common =
      WEIGHTS.everyday * nearest(vector, this.everyday) +
      WEIGHTS.mayAsk * Number(mayAsk(text)) +
      WEIGHTS.isQuestion * Number(isQuestion(text)) +
      WEIGHTS.length * Math.log(Math.min(countWords(text), LONG_WORDS)) +
      WEIGHTS.bias;
    return this.services.map(
      ({ all, each }) =>
        common + WEIGHTS.all * dot(vector, all) + WEIGHTS.nearest * nearest(vector, each),
    );
  }

  private centred(vector: Vector): Vector {
    return unit(unit(vector).map((x, i) => x - at(this.centre, i)));
  }
}
