/** What the person has said about the large listener, and why it was given up if it was. */
import * as z from 'zod/mini';
import { createStore } from 'zustand/vanilla';
import { preference } from '../storage/preferences';
import { IS_WIDGET } from '../widget/embedding';

/** `wanted` holds until it has all arrived. `declined` keeps the offer out of the chat. */
const choices = z.enum(['wanted', 'in-use', 'declined']);
type Choice = z.infer<typeof choices>;

const stored = preference('large.v1', choices);

export const largeChoiceStore = createStore<{
  choice: Choice | undefined;
  problem?: string | undefined;
}>(() => ({
  choice: IS_WIDGET ? 'declined' : stored.get(),
}));

export const isLargeInUse = (): boolean => largeChoiceStore.getState().choice === 'in-use';

export function chooseLarge(choice: Choice, problem?: string): void {
  stored.set(choice);
  largeChoiceStore.setState({ choice, problem });
}
