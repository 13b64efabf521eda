/** The entry point of the widget's frame. It does nothing until its host has spoken. */
import pLimit from 'p-limit';
import { createElement } from 'react';
import { lengthProblem } from '../../common/conversation';
import { startModels } from '../chat/models';
import { send } from '../chat/replies';
import { startChat } from '../chat/start';
import { focusMessageBox } from '../ui/focus';
import { INSECURE, mount } from '../shell/mount';
import { keepNothing } from '../storage/database';
import { sealPreferences } from '../storage/preferences';
import { closeChat, closeOnBack } from './closing';
import { HOST } from './embedding';
import { endPrivateOnLeaving, eraseConversations } from './erase';
import { startReporting, tellHost } from './host';
import { opened, type Options, type ToFrame } from './messages';
import { applyOptions } from './options';
import { Widget } from './Widget';

let isStarted = false;
let isShown = false;
/** The host's commands take turns, so that a `send` after a `reset` outlasts it. */
const inOrder = pLimit(1);

async function configure(options: Options): Promise<void> {
  // Hosts with no origin could not be told apart.
  if (!isStarted && (options.history?.toLowerCase() === 'off' || HOST === 'null')) {
    sealPreferences();
    keepNothing();
  }
  applyOptions(options);
  if (isStarted) return;
  isStarted = true;
  startReporting();
  endPrivateOnLeaving();
  mount(createElement(Widget));
  await startChat();
}

async function obey(command: ToFrame): Promise<void> {
  switch (command.type) {
    case 'options':
      return configure(command.options);
    case 'show':
      if (!isShown) void startModels();
      isShown = true;
      return;
    case 'focus':
      focusMessageBox();
      return;
    case 'cover':
      closeOnBack();
      return;
    case 'reset':
      await eraseConversations();
      return;
    case 'send': {
      const problem = lengthProblem(command.text);
      if (problem) tellHost({ type: 'error', code: 'send', message: problem });
      else await send(command.text.trim());
    }
  }
}

if (!isSecureContext) {
  mount(null);
  tellHost({ type: 'error', code: 'frame', message: INSECURE });
} else if (HOST && parent !== window) {
  addEventListener('message', (event) => {
    const command = opened<ToFrame>(event, parent, HOST);
    if (command) inOrder(obey, command).catch(reportError);
  });
  // In the capturing phase, while a dialog or an edit that the key is meant for is still there.
  addEventListener(
    'keydown',
    ({ key, isComposing }) => {
      if (key !== 'Escape' || isComposing || document.querySelector('dialog, .editor')) return;
      const picker = document.activeElement?.closest<HTMLElement>('details[open]');
      if (!picker) closeChat();
      picker?.removeAttribute('open');
      picker?.querySelector('summary')?.focus();
    },
    true,
  );
  tellHost({ type: 'hello' });
}
