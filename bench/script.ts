/** What the page and the program that drives it agree on: the conversation, and where wllama's file is. */
import { at } from '../common/arrays';
import { onlyFeeling } from '../common/labels';
import type { Message } from '../common/conversation';

export const GGUF_PATH = '/peer.gguf';

/** So many of these turns are just more than the memory holds. */
export const TURNS_TO_FILL = 14;
/** A long conversation's last turn is compared with this one. */
export const EARLY_TURN = 20;

const WORRIES = [
  'my old dog',
  'the move',
  'my driving test',
  'money',
  'my sister',
  'work',
  'the exam',
];

/** No two turns are the same, so none is found in memory before it is encoded. None may draw a safety check. */
export function turnNumber(turn: number): [said: Message, reply: Message] {
  const worry = at(WORRIES, turn % WORRIES.length);
  const content = `This is day ${turn} of my diary, and I had a long chat about ${worry} over lunch today.`;
  return [
    { role: 'user', content, feelings: onlyFeeling('anxious') },
    {
      role: 'assistant',
      content: 'That sounds like a lot to carry. What is the hardest part?',
      source: 'local',
    },
  ];
}
