/** The app's entry point. */
import { App } from './shell/App';
import { mount } from './shell/mount';
import { start } from './shell/start';

if (isSecureContext) start();
mount(<App />);
