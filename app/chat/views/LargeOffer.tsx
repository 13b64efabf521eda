/** The large listener in the chat: offered on the first screen, and a word if it had to be given up. */
import type { JSX } from 'react';
import { useStore } from 'zustand';
import { BRAND_NAME } from '../../ui/Brand';
import { conversationStore } from '../conversation';
import { getLarge, largeStore, removeLarge } from '../large';
import { chooseLarge, largeChoiceStore } from '../large-choice';
import { sizeOf } from './size';

export default function LargeOffer(): JSX.Element | null {
  const { offer, hindrance } = useStore(largeStore);
  const { choice, problem } = useStore(largeChoiceStore);
  const isEmpty = useStore(conversationStore, ({ turns }) => turns.length === 0);
  const decline = (): void => {
    chooseLarge('declined');
  };
  if (problem && choice === 'declined')
    return (
      <div className="notice" role="status">
        <p>{`${BRAND_NAME} has gone back to the standard listener. ${problem}`}</p>
        <button onClick={decline}>OK</button>
      </div>
    );
  if (problem && choice === 'wanted')
    return (
      <div className="notice" role="status">
        <p>{`The large listener hasn’t arrived, so the standard one goes on. ${problem}`}</p>
        <button className="outlined" onClick={() => void getLarge()}>
          Try again
        </button>
        <button onClick={() => void removeLarge()}>Not now</button>
      </div>
    );
  if (!isEmpty || !offer || hindrance || choice) return null;
  return (
    <div className="notice">
      <p>{`A larger listener understands more, and is slower. It is ${sizeOf(offer.bytes)}, and stays on this device.`}</p>
      <button className="outlined" onClick={() => void getLarge()}>
        Get it
      </button>
      <button onClick={decline}>Not now</button>
    </div>
  );
}
