/** One message, answered by the listener, by the paper's pair and under each prompt. None of it is stored. */
import { messageOf } from '../../common/errors';
import type { Emotion } from '../../common/labels';
import type { Reply } from '../../common/conversation';
import { PROMPTS, type Prompt, type Remote, type Sent } from '../../common/remote/endpoint';
import { openingOf } from '../../common/remote/shown';
import type { WriterChoice } from '../../workers/wire';
import { countryStore } from '../help/country';
import { client } from '../chat/models';
import { requestReply } from '../chat/request';

/** `gate` is Attune's fixed wording, which stands in for all of the others. */
export type Writer = 'gate' | 'listener' | 'paper' | Prompt;

export interface Answer extends Pick<Reply, 'content' | 'source' | 'paper'> {
  sent?: Sent | undefined;
  /** What the reader finds in it, leaving out prompt B's opening. */
  emotion?: Emotion;
  failure?: string;
  isWriting: boolean;
}

/** What the safety gate answers goes to no model. */
export async function compare(
  content: string,
  { remote, withPaper }: { remote: Remote | undefined; withPaper: boolean },
  signal: AbortSignal,
  onAnswer: (writer: Writer, answer: Answer) => void,
): Promise<void> {
  const { country } = countryStore.getState();
  const setting = { country, kept: 'in-tab', isRemote: remote !== undefined } as const;
  const messages = [{ role: 'user' as const, content }];
  // If this fails, so will each writer, and its card will say why.
  const guarded = await client.call({ type: 'script', messages, setting }).catch(() => undefined);
  if (guarded) onAnswer('gate', { ...guarded, isWriting: false });
  if (guarded) return;

  const local: ('listener' | 'paper')[] = withPaper ? ['listener', 'paper'] : ['listener'];
  for (const writer of [...local, ...(remote ? PROMPTS : [])]) {
    if (signal.aborted) return;
    const choice: WriterChoice | undefined =
      writer === 'listener' || writer === 'paper'
        ? { kind: writer }
        : remote && { kind: 'remote', ...remote, prompt: writer, setUpIn: 'settings' };
    const source = choice?.kind === 'remote' ? 'remote' : 'local';
    let answer: Answer = { content: '', source, isWriting: true };
    const show = (news: Partial<Answer>): void => {
      onAnswer(writer, (answer = { ...answer, ...news }));
    };
    show({});
    try {
      const reply = await requestReply(
        { messages, setting, writer: choice },
        {
          signal,
          onSent: (sent) => {
            show({ sent });
          },
          onText: (text) => {
            show({ content: text });
          },
        },
      );
      show({ ...(reply ?? { failure: 'Stopped.' }), isWriting: false });
      if (!reply) return;
      const text = reply.content.slice(reply.sent ? openingOf(reply.sent).length : 0);
      show({ emotion: await client.call({ type: 'emotion', text }) });
    } catch (error) {
      show({ failure: messageOf(error), isWriting: false });
    }
  }
}
