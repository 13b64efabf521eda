/** Offers the owner's proxy. Until the visitor agrees, the listener answers. */
import { useState, type JSX } from 'react';
import { useStore } from 'zustand';
import { hostOf } from '../../common/remote/endpoint';
import { conversationStore } from '../chat/conversation';
import { remoteStore, setRemote } from '../chat/remote';
import { Consent } from '../chat/views/Consent';
import { widgetStore } from './embedding';
import { decline, declinedStore, proxyOf } from './proxy';

export function ProxyOffer(): JSX.Element | null {
  const proxy = proxyOf(useStore(widgetStore));
  const isAgreed = useStore(remoteStore, ({ remote }) => remote !== undefined);
  const isPrivate = useStore(conversationStore, (state) => state.isPrivate);
  const declined = useStore(declinedStore);
  const [isAsking, setAsking] = useState(false);
  if (!proxy || isAgreed || isPrivate || declined.baseUrl === proxy.baseUrl) return null;
  return (
    <p className="destination">
      <span>A larger model at {hostOf(proxy.baseUrl)} can write the replies.</span>
      <button
        className="link"
        onClick={() => {
          setAsking(true);
        }}
      >
        See what it is sent
      </button>
      <button
        className="link"
        onClick={() => {
          decline(proxy.baseUrl);
        }}
      >
        No thanks
      </button>
      {isAsking && (
        <Consent
          remote={proxy}
          onAgree={() => {
            setAsking(false);
            setRemote({ remote: proxy, isOn: true, keepsKey: false });
          }}
          onClose={() => {
            setAsking(false);
          }}
        />
      )}
    </p>
  );
}
