/** The chat as it is inside the widget: one conversation, and no other screen. */
import type { JSX } from 'react';
import { useStore } from 'zustand';
import { Chat } from '../chat/views/Chat';
import { Help } from '../help/Help';
import { SITE } from '../site';
import { BRAND_NAME, Logo } from '../ui/Brand';
import { Dialog } from '../ui/Dialog';
import { IconButton } from '../ui/IconButton';
import { closeChat } from './closing';
import { widgetStore } from './embedding';
import { Keeping } from './Keeping';
import { Menu } from './Menu';
import { ProxyOffer } from './ProxyOffer';

export function Widget(): JSX.Element {
  const { title = BRAND_NAME, mode } = useStore(widgetStore);
  return (
    <div className="app">
      <header className="column">
        {SITE.logo && <Logo />}
        <h1 dir="auto">{title}</h1>
        <Dialog icon="more" label="Menu" title="This chat" className="quiet">
          <Menu />
        </Dialog>
        <Help />
        {mode !== 'inline' && (
          <IconButton icon="close" label="Close the chat" onClick={closeChat} />
        )}
      </header>
      <Chat>
        <ProxyOffer />
        <Keeping />
      </Chat>
    </div>
  );
}
