/** Gives each of the person's messages its feelings. */
import type { Message } from '../../common/conversation';
import type { Feelings } from '../../common/labels';
import { follow } from '../../models/reader/mood';
import type { Reader } from '../../models/reader/reader';
import type { Utterance } from '../writers/writer';

/** Reads each message in the light of the one before. Feelings that a message has already stand. */
export async function followFeelings(
  reader: Pick<Reader, 'read'>,
  messages: Message[],
): Promise<Utterance[]> {
  const transcript: Utterance[] = [];
  let before: Feelings | undefined;
  for (const { role, content, feelings, source } of messages) {
    if (role === 'user') before = feelings ?? follow(before, (await reader.read(content)).feelings);
    transcript.push({ content, feelings: role === 'user' ? (before ?? null) : null, source });
  }
  return transcript;
}
