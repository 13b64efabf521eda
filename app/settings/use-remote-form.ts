/** The remote model's form: what is typed, whether that is in force, and what each button does. */
import { useState } from 'react';
import { useStore } from 'zustand';
import { InputError } from '../../common/errors';
import type { Remote } from '../../common/remote/endpoint';
import { client } from '../chat/models';
import { remoteStore, setRemote, switchRemote } from '../chat/remote';
import { endpointOf, formOf, isSameForm, remoteOf, type Form } from './form';

const NAMED_MODELS = 5;

/** Each action gives the words that say how it went. */
export interface RemoteForm {
  form: Form;
  isUnsaved: boolean;
  /** What the server has listed. */
  models: string[];
  /** What the person is being asked to agree to. */
  proposed: Remote | undefined;
  propose: (remote: Remote | undefined) => void;
  change: (form: Form) => void;
  listModels: () => Promise<string>;
  test: () => Promise<string>;
  /** Turns on what the form shows. A new address is first proposed. */
  save: () => string;
  agree: (remote: Remote) => string;
  turnOff: () => string;
  forget: () => string;
}

export function useRemoteForm(): RemoteForm {
  const saved = useStore(remoteStore);
  // Until it is edited the form shows what is in force, which another tab may change.
  const [edited, setEdited] = useState<Form>();
  const [models, setModels] = useState<string[]>([]);
  const [proposed, propose] = useState<Remote>();
  const form = edited ?? formOf(saved);

  function change(next: Form): void {
    if (saved.keepsKey && !next.keepsKey) setRemote({ ...saved, keepsKey: false });
    setEdited(isSameForm(next, formOf(remoteStore.getState())) ? undefined : next);
  }

  function agree(remote: Remote): string {
    setRemote({ remote, isOn: true, keepsKey: form.keepsKey });
    setEdited(undefined);
    return 'Saved, and turned on.';
  }

  return {
    form,
    isUnsaved: saved.remote !== undefined && !isSameForm(form, formOf(saved)),
    models,
    proposed,
    propose,
    change,
    agree,
    async listModels() {
      const names = await client.call({ type: 'list-models', endpoint: endpointOf(form) });
      setModels(names);
      const [only] = names;
      if (only === undefined) return 'The server has no models yet.';
      if (names.length === 1) {
        setEdited((now = form) => (now.model ? now : { ...now, model: only }));
        return `1 model: ${only}.`;
      }
      const named =
        names.length > NAMED_MODELS ? '. Choose one in the Model box' : `: ${names.join(', ')}`;
      return `${names.length} models${named}.`;
    },
    async test() {
      const remote = remoteOf(form);
      await client.call({ type: 'test-model', endpoint: remote, model: remote.model });
      return `It works: ${remote.model} answered.`;
    },
    save() {
      const remote = remoteOf(form);
      if (remote.baseUrl !== saved.remote?.baseUrl) {
        propose(remote);
        return '';
      }
      if (saved.lacksKey && !remote.key)
        throw new InputError('Give the key again. To go on without one, first forget the server.');
      return agree({ ...remote, sharesNotes: saved.remote.sharesNotes });
    },
    turnOff() {
      const { remote } = saved;
      if (remote?.key && !form.key.trim() && form.address === remote.baseUrl)
        setRemote({ remote: { ...remote, key: undefined }, isOn: false, keepsKey: false });
      else switchRemote(false);
      return 'Turned off.';
    },
    forget() {
      setRemote({ remote: undefined, isOn: false, keepsKey: false });
      setEdited(undefined);
      return 'The server and its key are forgotten.';
    },
  };
}
