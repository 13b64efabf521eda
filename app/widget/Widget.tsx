/** The chat as it is inside the widget: one conversation, and no other screen. */
import { useState, type JSX } from 'react';
import { useStore } from 'zustand';
import { hostOf } from '../../common/remote/endpoint';
import { remoteStore, setRemote } from '../chat/remote';
import { Chat } from '../chat/views/Chat';
import { Consent } from '../chat/views/Consent';
import { SITE } from '../site';
import { BRAND_NAME, Logo } from '../ui/Brand';
import { Dialog } from '../ui/Dialog';
import { Help } from '../help/Help';
import { IS_EXPOSED, widgetStore } from './embedding';
import { eraseConversations } from './erase';
import { tellHost } from './host';
import { proxyOf } from './options';

function Menu(): JSX.Element {
  const { history, 'privacy-url': privacy = SITE.privacyUrl } = useStore(widgetStore);
  const { remote, isOn } = useStore(remoteStore);
  return (
    <Dialog label="Menu" title="About this chat" className="quiet">
      <p>
        Two small models on this device guess how you feel and write the replies. They get things
        wrong, know only English, and may not suit people under 18.
        {remote &&
          isOn &&
          ` You have agreed to let ${hostOf(remote.baseUrl)} write the replies instead, so your messages go there.`}
      </p>
      <p>
        {IS_EXPOSED
          ? 'This site is able to read what you write.'
          : 'The page around this chat can’t read it.'}{' '}
        {history === 'off' ? 'It is not saved.' : 'It is saved in this browser, if that allows.'}
      </p>
      <p className="actions">
        <a href="safety.html" target="_blank">
          How it handles a crisis
        </a>
        {privacy && (
          <a href={privacy} target="_blank" rel="noreferrer">
            This site’s privacy policy
          </a>
        )}
      </p>
      <form method="dialog">
        <button className="outlined" onClick={() => void eraseConversations()}>
          Erase this conversation
        </button>
      </form>
    </Dialog>
  );
}

/** Until the visitor agrees, the listener answers. */
function ProxyOffer(): JSX.Element | null {
  const proxy = proxyOf(useStore(widgetStore));
  const isAgreed = useStore(remoteStore, ({ remote }) => remote !== undefined);
  const [step, setStep] = useState<'offered' | 'asking' | 'declined'>('offered');
  if (!proxy || isAgreed || step === 'declined') return null;
  return (
    <p className="destination">
      <span>A larger model at {hostOf(proxy.baseUrl)} can write the replies.</span>
      <button
        className="link"
        onClick={() => {
          setStep('asking');
        }}
      >
        See what it is sent
      </button>
      <button
        className="link"
        onClick={() => {
          setStep('declined');
        }}
      >
        No thanks
      </button>
      {step === 'asking' && (
        <Consent
          remote={proxy}
          onAgree={() => {
            setStep('offered');
            setRemote({ remote: proxy, isOn: true, keepsKey: false });
          }}
          onClose={() => {
            setStep('offered');
          }}
        />
      )}
    </p>
  );
}

export function Widget(): JSX.Element {
  const { title = BRAND_NAME, mode } = useStore(widgetStore);
  return (
    <div className="app">
      <header className="column">
        {SITE.logo && <Logo />}
        <h1 dir="auto">{title}</h1>
        <Menu />
        <Help />
        {mode !== 'inline' && (
          <button
            className="quiet"
            aria-label="Close the chat"
            onClick={() => {
              tellHost({ type: 'close' });
            }}
          >
            ✕
          </button>
        )}
      </header>
      <Chat>
        <ProxyOffer />
      </Chat>
    </div>
  );
}
