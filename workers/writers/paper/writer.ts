/** The paper's pair, which answers the last message alone. */
import { at } from '../../../common/arrays';
import { InputError } from '../../../common/errors';
import type { WriterDependencies, Writer } from '../writer';
import { writeAsPaper } from './reply';

export function paperWriter({ paper }: WriterDependencies): Writer {
  return {
    async write({ transcript, feelings, isCorrected }, options) {
      if (!paper) throw new InputError("The paper's weight set has not been loaded.");
      const { content } = at(transcript, transcript.length - 1);
      const message = { role: 'user', content, feelings, isCorrected } as const;
      return paper.run((pair) => writeAsPaper(pair, message, feelings, options));
    },
  };
}
