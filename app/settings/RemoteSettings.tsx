/** Sets up a remote model, and turns it on and off. */
import { useEffect, useRef, type JSX, type ReactNode } from 'react';
import { useStore } from 'zustand';
import { hostOf } from '../../common/remote/endpoint';
import { remoteStore } from '../chat/remote';
import { Consent } from '../chat/views/Consent';
import { Outcome, useOutcome } from '../ui/Outcome';
import { Fields } from './Fields';
import { remoteOf } from './form';
import { useRemoteForm } from './use-remote-form';

export function RemoteSettings(): JSX.Element {
  const { remote, isOn, lacksKey } = useStore(remoteStore);
  const actions = useRemoteForm();
  const { form, proposed, propose } = actions;
  const [outcome, attempt] = useOutcome();
  const result = useRef<HTMLDivElement>(null);
  // On a phone the buttons are at the foot of the screen, and the result below it.
  useEffect(() => {
    if (outcome.text) result.current?.scrollIntoView({ block: 'nearest' });
  }, [outcome]);

  const button = (
    label: ReactNode,
    action: () => Promise<string> | string,
    doing = '',
  ): JSX.Element => (
    <button
      type="button"
      className="outlined"
      onClick={() => {
        attempt(doing, action);
      }}
    >
      {label}
    </button>
  );

  function askAboutNotes(): string {
    if (actions.isUnsaved || lacksKey) return 'Save the settings above first.';
    propose({ ...remoteOf(form), sharesNotes: remote?.sharesNotes });
    return '';
  }

  return (
    <section>
      <p className="lead">
        A large model, such as ChatGPT, can write the replies, guided by the feeling read on this
        device. Its replies are often better, but your words go to its server.
      </p>
      {remote && lacksKey && (
        <p className="notice">
          Your key for {hostOf(remote.baseUrl)} lasted only as long as the tab that it was given in.
          Give it again to use that server here.
        </p>
      )}
      <form
        className="fields"
        noValidate
        onSubmit={(event) => {
          event.preventDefault();
          attempt('', actions.save);
        }}
      >
        <Fields form={form} onChange={actions.change} models={actions.models} />
        <p className="small">
          The test sends your key and the word “Hello”, and nothing that you wrote.
        </p>
        {actions.isUnsaved && <p className="notice">These changes are not saved yet.</p>}
        <p className="actions">
          {button('List models', actions.listModels, 'Asking…')}
          {button('Test connection', actions.test, 'Testing…')}
          <button className="solid">Save and turn on</button>
        </p>
      </form>
      <div ref={result}>
        <Outcome {...outcome} />
      </div>
      {remote && (
        <p className="actions">
          {isOn ? button('Turn off', actions.turnOff) : button('Turn on', actions.save)}
          {button('Forget the server and key', actions.forget)}
        </p>
      )}
      {remote && isOn && (
        <p className="actions">
          <span>Your notes {remote.sharesNotes ? 'are' : 'are not'} sent to it.</span>
          {button('Change what is sent', askAboutNotes)}
        </p>
      )}
      {proposed && (
        <Consent
          remote={proposed}
          onAgree={(agreed) => {
            attempt('', () => actions.agree(agreed));
          }}
          onClose={() => {
            propose(undefined);
          }}
        />
      )}
    </section>
  );
}
