/** The safety gate as the page runs it: by the rules alone, under this site's own protocol. */
import type { Message, Reply, Setting } from '../../common/conversation';
import { Companion } from '../../companion/companion';
import { Gate } from '../../safety/gate';
import type { TurnSettings } from '../../workers/wire';
import { SITE } from '../site';

const gate = new Gate(SITE);

export const gateByRules = (messages: Message[], setting: Setting): Reply | undefined =>
  gate.answerByRules(messages, setting);

/** The protocol's reply, or else the companion's to a tap. */
export function scriptByRules(messages: Message[], settings: TurnSettings): Reply | undefined {
  const guarded = gateByRules(messages, settings.setting);
  const resources = SITE.resources.map(({ name }) => name);
  return guarded ?? new Companion({ ...settings, messages, resources }).answerTap();
}

export { passageAtRisk } from '../../safety/rules';
