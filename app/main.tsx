/** The app's entry point. */
import { App } from './components/App';
import { mount } from './mount';
import { start } from './start';

if (isSecureContext) start();
mount(<App />);
