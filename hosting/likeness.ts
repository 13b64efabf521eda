/**
 * Scores a message against each service's example requests, by the reader's vectors for the whole
 * text and for its words. Nothing is trained for a config. The weights were fitted by logistic
 * regression on `tests/fixtures/resources.txt` and `tests/fixtures/safety/ordinary.txt`.
 */
import { at, sum } from '../common/arrays';
import { subjectWordsOf } from '../companion/subjects';
import { mayAsk, seeksHelp } from './asking';
import everyday from './everyday.txt?raw';

/** Messages that ask for no service. What they have in common with any other text is taken out. */
export const EVERYDAY = everyday.trim().split(/\r?\n/);

const WEIGHTS = { text: 16.7, everyday: -5.1, words: 8.1, mayAsk: 2.8, seeksHelp: 2, bias: -9.2 };
/** Unrelated words are about this alike. */
const WORD_FLOOR = 0.1;
/** These are in requests for anything. */
const ASKING_WORDS = new Set(
  'help need someone somebody anyone anybody nobody see find look give take use able wont havent hasnt theres wheres whos'.split(
    ' ',
  ),
);

type Vector = Float32Array;

/** What the reader gives for a text. */
export interface Embedded {
  /** The mean of its tokens at each of a few depths. */
  layers: Vector[];
  /** One for each of `wordsIn` it. */
  words: Vector[];
}

export const wordsIn = (text: string): string[] =>
  subjectWordsOf(text).filter((word) => !ASKING_WORDS.has(word) && !/\d/.test(word));

function dot(a: Vector, b: Vector): number {
  return a.reduce((total, x, i) => total + x * at(b, i), 0);
}

function unit(vector: Vector): Vector {
  const length = Math.sqrt(dot(vector, vector)) || 1;
  return vector.map((x) => x / length);
}

function mean(vectors: Vector[], width = at(vectors, 0).length): Vector {
  const total = new Float32Array(width);
  for (const vector of vectors)
    vector.forEach((x, i) => (total[i] = at(total, i) + x / vectors.length));
  return total;
}

const from = (centre: Vector, vector: Vector): Vector =>
  unit(vector.map((x, i) => x - at(centre, i)));

export class Likeness {
  private readonly centres: Vector[];
  private readonly wordCentre: Vector;
  private readonly everyday: Vector[];
  private readonly services: { whole: Vector; words: Vector[] }[];

  /** `examples` has a list for each service. */
  constructor(everyday: Embedded[], examples: Embedded[][]) {
    this.centres = at(everyday, 0).layers.map((_, depth) =>
      mean(everyday.map(({ layers }) => unit(at(layers, depth)))),
    );
    this.wordCentre = mean(everyday.flatMap(({ words }) => words.map(unit)));
    this.everyday = everyday.map((text) => this.wholeOf(text));
    this.services = examples.map((texts) => ({
      whole: unit(mean(texts.map((text) => this.wholeOf(text)))),
      words: texts.flatMap((text) => this.wordsOf(text)),
    }));
  }

  /** For each service, the log-odds that the text is a request for it. */
  scores(text: string, embedded: Embedded): number[] {
    const [whole, words] = [this.wholeOf(embedded), this.wordScores(embedded)];
    const common =
      WEIGHTS.everyday * Math.max(...this.everyday.map((each) => dot(whole, each))) +
      WEIGHTS.mayAsk * Number(mayAsk(text)) +
      WEIGHTS.seeksHelp * Number(seeksHelp(text)) +
      WEIGHTS.bias;
    return this.services.map(
      (service, index) =>
        common + WEIGHTS.text * dot(whole, service.whole) + WEIGHTS.words * at(words, index),
    );
  }

  private wordsOf({ words }: Embedded): Vector[] {
    return words.map((word) => from(this.wordCentre, unit(word)));
  }

  private wholeOf(embedded: Embedded): Vector {
    const layers = this.centres.map((centre, depth) =>
      from(centre, unit(at(embedded.layers, depth))),
    );
    const words = unit(mean(this.wordsOf(embedded), this.wordCentre.length));
    return unit(Float32Array.from([...layers, words].flatMap((vector) => [...vector])));
  }

  /** Each word counts for a service by the nearest in its examples, and for less if others have one too. */
  private wordScores(embedded: Embedded): number[] {
    const rows = this.wordsOf(embedded).map((word) => {
      const nearest = this.services.map(
        ({ words }) =>
          Math.max(0, ...words.map((each) => (dot(word, each) - WORD_FLOOR) / (1 - WORD_FLOOR))) **
          0.7,
      );
      return nearest.map((near) => (near * near) / (sum(nearest) || 1));
    });
    return this.services.map((_, index) =>
      Math.sqrt(sum(rows.map((row) => at(row, index))) / Math.sqrt(rows.length + 1)),
    );
  }
}
