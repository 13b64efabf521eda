/** Offers to undo the latest deletion, on whichever screen the person has gone to. */
import { useEffect, useState, type JSX } from 'react';
import { useStore } from 'zustand';
import { IconButton } from '../ui/IconButton';
import { undoStore, withdrawUndo, type Undoable } from '../ui/undo';
import { routeStore } from './route';

const SHOWN_MS = 20_000;

function Offer({ offer, onEnd }: { offer: Undoable; onEnd: () => void }): JSX.Element {
  const [isAttended, setAttended] = useState(false);
  useEffect(() => {
    const timer = isAttended ? undefined : setTimeout(onEnd, SHOWN_MS);
    return () => {
      clearTimeout(timer);
    };
  }, [isAttended, onEnd]);
  const attend = (is: boolean) => () => {
    setAttended(is);
  };
  return (
    <div
      className="undo-bar"
      role="status"
      onPointerEnter={attend(true)}
      onPointerLeave={attend(false)}
      onFocus={attend(true)}
      onBlur={attend(false)}
    >
      <p>{offer.text}</p>
      <button
        className="outlined"
        onClick={({ detail: clicks }) => {
          if (clicks > 1) return;
          withdrawUndo(offer);
          void offer.undo();
        }}
      >
        Undo
      </button>
      <IconButton icon="close" label="Dismiss" onClick={onEnd} />
    </div>
  );
}

function withdrawAll(): void {
  withdrawUndo(...undoStore.getState().offers);
}

export default function UndoBar(): JSX.Element | null {
  const { screen = '' } = useStore(routeStore);
  const { offers } = useStore(undoStore);
  const offer = offers.findLast(({ shownOn }) => shownOn !== screen);
  return offer ? <Offer key={offers.length} offer={offer} onEnd={withdrawAll} /> : null;
}
