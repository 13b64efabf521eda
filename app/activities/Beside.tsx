/** What goes between the last reply and its answers: a step's pacer, or the words of an offer. */
import type { JSX } from 'react';
import type { Reply } from '../../common/conversation';
import { SCRIPT, stepOf } from '../../companion/script';
import './activities.css';
import { Pacer } from './Pacer';

export default function Beside({
  activity,
  offer,
}: Pick<Reply, 'activity' | 'offer'>): JSX.Element | null {
  if (offer) return <p className="offer">{SCRIPT.exercises[offer]?.offer}</p>;
  // A hint is given to someone for whom the counting is no help.
  const pace = activity?.isHinted ? undefined : stepOf(activity)?.pace;
  return pace ? <Pacer pace={pace} /> : null;
}
