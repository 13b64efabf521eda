/** The open conversation as the engine takes it. */
import { nearestFeeling } from '../../common/families';
import { onlyFeeling } from '../../common/labels';
import type { Message, Setting } from '../../common/conversation';
import type { Remote } from '../../common/remote/endpoint';
import type { TurnSettings, WriterChoice } from '../../workers/wire';
import { storageStore } from '../storage/database';
import type { Turn } from '../storage/records';
import { IS_EXPOSED, IS_WIDGET } from '../widget/embedding';
import { conversationStore, WINDOW_TURNS } from './conversation';
import { countrySetting } from '../help/country';
import { notesForEngine } from '../notes/known';
import { paperStore } from './paper';
import { remoteStore } from './remote';
import { lastSent } from './scheduler/decide';

export { lastSent };

/** The remote model that writes the open conversation's replies. A private one never has any. */
export function remoteInUse(): Remote | undefined {
  const { remote, isOn } = remoteStore.getState();
  return isOn && !conversationStore.getState().isPrivate ? remote : undefined;
}

/** Who writes the open conversation's next reply. */
export function writerInUse(isOnDevice = false): WriterChoice {
  const remote = isOnDevice ? undefined : remoteInUse();
  if (remote) return { kind: 'remote', ...remote, setUpIn: IS_WIDGET ? 'widget' : 'settings' };
  return { kind: paperStore.getState().isChosen ? 'paper' : 'listener' };
}

/** All that the engine needs to answer the open conversation, besides its messages. */
export function turnSettings(writer: WriterChoice): TurnSettings {
  const { id: conversation } = conversationStore.getState();
  return { setting: setting(), writer, conversation, notes: notesForEngine() };
}

export function setting(): Setting {
  const { problem } = storageStore.getState();
  const isStored =
    !conversationStore.getState().isPrivate && problem !== 'absent' && problem !== 'newer';
  return {
    ...countrySetting(),
    kept: !isStored ? 'in-tab' : IS_WIDGET ? 'in-widget' : 'in-browser',
    isExposed: IS_EXPOSED,
    isRemote: remoteInUse() !== undefined || conversationStore.getState().turns.some(lastSent),
  };
}

export function messagesOf({ content, sentAt, feelings, corrected, reply }: Turn): Message[] {
  const felt = corrected ? onlyFeeling(...new Set(corrected.map(nearestFeeling))) : feelings;
  const said: Message = { role: 'user', content, sentAt, feelings: felt, isCorrected: !!corrected };
  if (!reply?.content) return reply?.source === 'safety' ? [] : [said];
  const { source, place, choices, activity, offer, resource, wishes } = reply;
  const standing = { place, choices, activity, offer, resource, wishes };
  return [said, { role: 'assistant', content: reply.content, source, ...standing }];
}

/** The conversation up to a turn, with the reply to it or without. */
export function messagesUpTo({ id }: Turn, withReply = false): Message[] {
  const { turns } = conversationStore.getState();
  return turns
    .slice(0, turns.findIndex((turn) => turn.id === id) + 1)
    .slice(-WINDOW_TURNS)
    .flatMap((turn) => messagesOf(turn).slice(0, turn.id === id && !withReply ? 1 : 2));
}
