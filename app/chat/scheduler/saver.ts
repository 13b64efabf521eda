/** Saves one reply to one turn, as it streams and when it ends. */
import pLimit from 'p-limit';
import type { Reply } from '../../../common/conversation';
import type { Sent } from '../../../common/remote/endpoint';
import type { Turn } from '../../storage/records';
import { isOvertaken, lastSent } from './decide';
import type { World } from './world';

type Saved = Turn['reply'];

export class ReplySaver {
  sent: Sent | undefined;
  private readonly inOrder = pLimit(1);
  /** The text of the reply that this expects to find stored. Any other is another tab's. */
  private expected: string | undefined;
  private received = '';
  private shown = '';
  /** Part of a second try does not replace a whole first reply. */
  private readonly keepsFragments: boolean;

  constructor(
    private readonly world: World,
    private readonly turn: Turn,
  ) {
    const { reply } = turn;
    this.expected = reply?.content;
    this.keepsFragments = !reply?.content || reply.stopped || reply.interrupted === true;
  }

  /**
   * Words are saved before they are shown, as a reply that was cut short, so that no reload, crash or
   * change of conversation can lose what the person has read. Gives whether the reply may go on.
   */
  stream(text: string, show: (text: string) => void): Promise<boolean> {
    this.received = text;
    return this.inOrder(async () => {
      const { received } = this;
      if (received === this.shown) return true;
      const cut = { ...this.fragment(), cutShort: true, interrupted: true } as const;
      // Text is taken back when it turns out to have been the model's reasoning.
      if (this.keepsFragments && !(await this.put(received ? cut : this.turn.reply))) return false;
      show((this.shown = received));
      await this.world.pause();
      return true;
    });
  }

  /** Gives whether it was saved. */
  finish(reply: Reply): Promise<boolean> {
    // eslint-disable-next-line @typescript-eslint/no-unused-vars -- these two are not stored
    const { atALoss, encodedTokens, ...stored } = reply;
    return this.inOrder(() => this.put({ ...stored, stopped: false }));
  }

  /** Keeps what had come when the person pressed Stop. */
  stop(): Promise<void> {
    return this.inOrder(async () => {
      if (this.keepsFragments && (this.received || !this.turn.reply))
        await this.put({ ...this.fragment(), stopped: true });
    });
  }

  /** Waits for the saves in hand. */
  settled(): Promise<void> {
    return this.inOrder(() => undefined);
  }

  private fragment(): NonNullable<Saved> {
    const { received: content, sent } = this;
    return { content, source: sent ? 'remote' : 'local', sent, stopped: false };
  }

  /** It is refused if the message has since been edited, overtaken, or answered in another tab. */
  private async put(reply: Saved): Promise<boolean> {
    const { world, turn } = this;
    const outcome = { isSaved: false };
    await world.amend(turn.id, (now) => {
      outcome.isSaved =
        now.content === turn.content &&
        now.reply?.content === this.expected &&
        !isOvertaken(world.conversation().turns, turn);
      return outcome.isSaved ? { reply, sent: reply?.sent ? undefined : lastSent(now) } : undefined;
    });
    if (outcome.isSaved) this.expected = reply?.content;
    return outcome.isSaved;
  }
}
