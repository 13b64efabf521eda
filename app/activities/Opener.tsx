/** The button that opens the things to do: an icon in the text box, or words on the first screen. */
import { lazy, type JSX } from 'react';
import { useStore } from 'zustand';
import { conversationStore } from '../chat/conversation';
import { Dialog } from '../ui/Dialog';

const ThingsToDo = lazy(() => import('./ThingsToDo'));

export function ThingsToDoOpener({ label }: { label?: string }): JSX.Element | null {
  // The protocol would answer in their place, and it has steadying steps of its own.
  const isInProtocol = useStore(conversationStore, ({ turns }) => {
    const place = turns.at(-1)?.reply?.place;
    return place !== undefined && place.handBack !== 'when-calm';
  });
  if (isInProtocol) return null;
  const look = label
    ? { label, className: 'outlined' }
    : ({ label: 'Things to do', className: 'quiet tool', icon: 'leaf' } as const);
  return (
    <Dialog title="Things to do" {...look}>
      <ThingsToDo />
    </Dialog>
  );
}
