import { Gate } from '../../safety/gate';
import { forWriter } from '../../safety/history';
import { signByRules } from '../../safety/rules';
import { isWithheld } from '../../safety/understand';
import { followFeelings } from '../../workers/dialogue/feelings';

/** The conversation as a writer on the device takes it, screened by the rules alone. */
export function readFeelings(reader, messages) {
  const gate = new Gate();
  const withholds = (index) => {
    const { risk, topic } = signByRules(messages[index].content);
    return isWithheld({ level: risk, topic });
  };
  const isMereAnswer = (text) => gate.isMereAnswer(text);
  return followFeelings(reader, forWriter(messages, { withholds, isMereAnswer, isOnDevice: true }));
}
