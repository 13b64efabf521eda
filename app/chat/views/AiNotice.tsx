/** The one notice that this is an AI. It is always in view, and stands out whenever it is due again. */
import type { JSX } from 'react';
import { useStore } from 'zustand';
import { aiNotice, noticeSchedule } from '../../../safety/notice';
import { SITE } from '../../site';
import { conversationStore } from '../conversation';

export function AiNotice(): JSX.Element {
  const turns = useStore(conversationStore, (state) => state.turns);
  const isDue = noticeSchedule();
  const due = turns.filter(({ sentAt }) => isDue(sentAt)).at(-1);
  // The key makes a new element, which a screen reader then reads out.
  return (
    <p className="disclosure" aria-live="polite">
      <span key={due?.id} data-due={(due && due === turns.at(-1)) ?? false}>
        {aiNotice(SITE.name)}
      </span>
    </p>
  );
}
