/** Fetches the code that asks about a note only for someone who has asked to be asked. */
import { lazy, type JSX } from 'react';
import { useStore } from 'zustand';
import { Part } from '../ui/Boundary';
import { notesStore } from './known';

const FollowUps = lazy(() => import('./FollowUps'));

export function AnyFollowUps(): JSX.Element {
  const hasAny = useStore(notesStore, ({ notes }) => notes?.some(({ askOn }) => askOn));
  return <Part>{hasAny && <FollowUps />}</Part>;
}
