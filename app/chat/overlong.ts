/** A message that is too long to send may still be a crisis. */
import { conversationStore } from './conversation';
import { send } from './replies';

/** Sends its gravest passage, once, so that the protocol answers. The whole stays in the text box. */
export async function sendAnyPassageAtRisk(text: string): Promise<void> {
  const passage = (await import('./gate')).passageAtRisk(text);
  const { turns } = conversationStore.getState();
  if (passage && turns.at(-1)?.content !== passage) await send(passage);
}
