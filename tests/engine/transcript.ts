import { Gate } from '../../safety/gate';
import { forWriter } from '../../safety/history';
import { followFeelings } from '../../workers/dialogue/feelings';
import { isWithheldByRules } from '../../workers/dialogue/screening';

/** The conversation as a writer on the device takes it, screened by the rules alone. */
export function readFeelings(reader, messages) {
  const gate = new Gate();
  const withholds = (index) => isWithheldByRules(messages[index].content);
  const isMereAnswer = (text) => gate.isMereAnswer(text);
  return followFeelings(reader, forWriter(messages, { withholds, isMereAnswer, isOnDevice: true }));
}
