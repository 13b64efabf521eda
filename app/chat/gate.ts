/** The safety gate as the page runs it: by the rules alone, under this site's own protocol. */
import type { Message, Reply, Setting } from '../../common/conversation';
import { Gate } from '../../safety/gate';
import { SITE } from '../site';

const gate = new Gate(SITE);

export const gateByRules = (messages: Message[], setting: Setting): Reply | undefined =>
  gate.answerByRules(messages, setting);

export { passageAtRisk } from '../../safety/rules';
