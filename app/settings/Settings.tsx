/** Who writes the replies: this device's models, or a remote model that the person sets up here. */
import { useState, type JSX } from 'react';
import { useStore } from 'zustand';
import { hostOf, type Remote } from '../../common/remote/endpoint';
import { client } from '../chat/models';
import { remoteStore, setRemote, switchRemote } from '../chat/remote';
import { Consent } from '../chat/views/Consent';
import { counted } from '../conversations/listing';
import { Outcome, useOutcome } from '../ui/Outcome';
import { Fields } from './Fields';
import { endpointOf, formOf, remoteOf } from './form';
import { WeightSet } from '../research/WeightSet';

const NAMED_MODELS = 5;

export default function Settings(): JSX.Element {
  const saved = useStore(remoteStore);
  const [form, setForm] = useState(formOf(saved));
  const [models, setModels] = useState<string[]>([]);
  const [proposed, setProposed] = useState<Remote>();
  const [outcome, attempt] = useOutcome();

  async function listModels(): Promise<string> {
    const names = await client.call({ type: 'list-models', endpoint: endpointOf(form) });
    setModels(names);
    if (names.length === 1) setForm((now) => ({ ...now, model: now.model || names.join() }));
    if (names.length === 0) return 'The server has no models yet.';
    return `${counted(names.length, 'model')}${names.length > NAMED_MODELS ? '. Choose one in the Model box' : `: ${names.join(', ')}`}.`;
  }

  async function testConnection(): Promise<string> {
    const remote = remoteOf(form);
    await client.call({ type: 'test-model', endpoint: remote, model: remote.model });
    return `It works: ${remote.model} answered.`;
  }

  function turnOn(remote: Remote): string {
    setRemote({ remote, isOn: true, keepsKey: form.keepsKey });
    return 'Saved, and turned on.';
  }

  function save(): string {
    const remote = remoteOf(form);
    if (remote.baseUrl === saved.remote?.baseUrl) return turnOn(remote);
    setProposed(remote);
    return '';
  }

  function forget(): string {
    setRemote({ remote: undefined, isOn: false, keepsKey: false });
    setForm(formOf(remoteStore.getState()));
    return 'The server and its key are forgotten.';
  }

  return (
    <>
      <p className="notice">
        {saved.remote && saved.isOn
          ? `Replies are written by ${saved.remote.model} at ${hostOf(saved.remote.baseUrl)}.`
          : 'Replies are written on this device, and nothing is sent.'}
      </p>
      <WeightSet />
      <h3>A remote model</h3>
      <p>
        A large model, such as ChatGPT, can write the replies, guided by the feeling read on this
        device. Its replies are often better, but your words go to its server.
      </p>
      <form
        className="fields"
        noValidate
        onSubmit={(event) => {
          event.preventDefault();
          attempt('', save);
        }}
      >
        <Fields form={form} onChange={setForm} models={models} />
        <p className="actions">
          <button
            type="button"
            className="outlined"
            onClick={() => {
              attempt('Asking…', listModels);
            }}
          >
            List models
          </button>
          <button
            type="button"
            className="outlined"
            onClick={() => {
              attempt('Testing…', testConnection);
            }}
          >
            Test connection
          </button>
          <button className="solid">Save and turn on</button>
        </p>
        <p className="small">
          The test sends your key and the word “Hello”, and nothing that you wrote.
        </p>
      </form>
      <Outcome {...outcome} />
      {saved.remote && (
        <p className="actions">
          <button
            className="outlined"
            onClick={() => {
              switchRemote(!saved.isOn);
              attempt('', () => (saved.isOn ? 'Turned off.' : 'Turned on.'));
            }}
          >
            Turn {saved.isOn ? 'off' : 'on'}
          </button>
          <button
            className="outlined"
            onClick={() => {
              attempt('', forget);
            }}
          >
            Forget the server and key
          </button>
        </p>
      )}
      {proposed && (
        <Consent
          remote={proposed}
          onAgree={() => {
            attempt('', () => turnOn(proposed));
          }}
          onClose={() => {
            setProposed(undefined);
          }}
        />
      )}
    </>
  );
}
