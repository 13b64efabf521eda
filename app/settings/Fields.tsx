/** The fields that name a remote model. */
import { useId, type ChangeEvent, type JSX } from 'react';
import { MAX_PATIENCE_SECONDS, PRESETS, PROMPTS } from '../../common/remote/endpoint';
import { PROMPT_NAMES, withAddress, type Form } from './form';

interface Props {
  form: Form;
  onChange: (form: Form) => void;
  /** What the server has listed. */
  models: string[];
}

type Change = ChangeEvent<HTMLInputElement | HTMLSelectElement>;

const VERBATIM = { autoComplete: 'off', autoCapitalize: 'none', spellCheck: false };

export function Fields({ form, onChange, models }: Props): JSX.Element {
  const listId = useId();
  const bound = (
    name: Exclude<keyof Form, 'keepsKey'>,
  ): { value: string; onChange: (event: Change) => void } => ({
    value: form[name],
    onChange: ({ target: { value } }) => {
      onChange(name === 'address' ? withAddress(form, value) : { ...form, [name]: value });
    },
  });
  return (
    <>
      <label className="stacked">
        Server
        <select
          {...bound('address')}
          value={Object.values(PRESETS).includes(form.address) ? form.address : ''}
        >
          {Object.entries({ ...PRESETS, Another: '' }).map(([name, address]) => (
            <option key={name} value={address}>
              {name}
            </option>
          ))}
        </select>
      </label>
      <label className="stacked">
        Base URL
        <input inputMode="url" {...VERBATIM} {...bound('address')} />
      </label>
      <label className="stacked">
        API key, if it needs one. Changing the server clears it.
        <input type="password" {...VERBATIM} {...bound('key')} />
      </label>
      <label className="field">
        <input
          type="checkbox"
          checked={form.keepsKey}
          onChange={({ target }) => {
            onChange({ ...form, keepsKey: target.checked });
          }}
        />
        Keep the key after this tab closes
      </label>
      <label className="stacked">
        Model
        <input list={listId} {...VERBATIM} {...bound('model')} />
      </label>
      <datalist id={listId}>
        {models.map((model) => (
          <option key={model} value={model} />
        ))}
      </datalist>
      <label className="stacked">
        Prompt
        <select {...bound('prompt')}>
          {PROMPTS.map((prompt) => (
            <option key={prompt} value={prompt}>
              {PROMPT_NAMES[prompt]}
            </option>
          ))}
        </select>
      </label>
      <label className="stacked">
        Seconds to wait for a silent server
        <input
          type="number"
          autoComplete="off"
          min={1}
          max={MAX_PATIENCE_SECONDS}
          {...bound('patience')}
        />
      </label>
    </>
  );
}
