/** `attune evaluate`: the reader and the listener on the official test splits. */
import type { WeightSource } from '../../models/weights/load';
import { tunedForChat } from '../../models/weights/manifest';
import { openRuntime } from '../../api/folder';
import { readComments, readConversations, shuffled } from './data';
import { measureListener, type ListenerFigures } from './listener';
import { measureReader, type ReaderFigures } from './reader';
import { NOT_MEASURED, percent, type EvaluateOptions, type Report, type Row } from './report';
import { SETS } from './sets';

export const SCORED_CONVERSATIONS = 500;

function readerRows(reader: ReaderFigures): Row[] {
  return [
    ['GoEmotions macro-F1, thresholds from dev', reader.macroF1.toFixed(3), 'BERT-base 0.46'],
    [
      'ED, first message alone: 32 labels / 8 groups',
      `${percent(reader.labelAccuracy)} / ${percent(reader.groupAccuracy)}`,
      'TF-IDF 40.3% / 58.7%; RoBERTa-base 50.3%',
    ],
    ['Neutral messages read as neutral', percent(reader.neutralAccuracy)],
    ["ED's first messages read as neutral", percent(reader.missedAsNeutral)],
  ];
}

function listenerRows(listener: ListenerFigures): Row[] {
  const [low, high] = listener.trueOverShuffled;
  return [
    [
      'Perplexity a word, predicted feeling',
      listener.perplexity.toFixed(2),
      'MoEL 38.4; Rashkin et al. 21.2',
    ],
    [
      'The same, true / shuffled feeling',
      `${listener.perplexityTrue.toFixed(2)} / ${listener.perplexityShuffled.toFixed(2)}`,
      `95% interval of the ratio: ${low.toFixed(3)} to ${high.toFixed(3)}`,
    ],
  ];
}

export async function evaluateModels(
  source: WeightSource,
  { data, limit, only }: EvaluateOptions,
): Promise<Report> {
  const conversations = shuffled(await readConversations(data, 'test'), 0).slice(0, limit);
  const { reader, listener } = await openRuntime(source).run(async (models) => ({
    reader:
      only === 'listener'
        ? undefined
        : await measureReader(models, {
            dev: (await readComments(data, 'dev')).slice(0, limit),
            test: (await readComments(data, 'test')).slice(0, limit),
            conversations,
            neutral: SETS.neutral.slice(0, limit),
          }),
    listener:
      only === 'reader'
        ? undefined
        : await measureListener(
            models,
            await models.listener(),
            conversations.slice(0, SCORED_CONVERSATIONS),
          ),
  }));

  // The float models' figures in the manifest are for the whole sets.
  const { macroF1, perplexity } = limit
    ? {}
    : {
        ...(tunedForChat(source.manifest) ?? source.manifest.reader).unquantised,
        ...source.manifest.listener.unquantised,
      };
  const lost = {
    macroF1: reader && macroF1 ? macroF1 - reader.macroF1 : undefined,
    perplexityShare: listener && perplexity ? listener.perplexity / perplexity - 1 : undefined,
  };
  const lostRow: Row = [
    'Lost to quantisation: F1 / perplexity',
    `${lost.macroF1?.toFixed(4) ?? NOT_MEASURED} / ${lost.perplexityShare === undefined ? NOT_MEASURED : percent(lost.perplexityShare)}`,
  ];
  return {
    figures: { reader, listener, lostToQuantisation: lost },
    rows: [
      ...(reader ? readerRows(reader) : []),
      ...(listener ? listenerRows(listener) : []),
      lostRow,
    ],
  };
}
