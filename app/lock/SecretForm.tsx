/** A form that asks for a passcode or a passphrase: the current one, a new one twice, or both. */
import { useRef, type JSX, type ReactNode, type SyntheticEvent } from 'react';
import { InputError } from '../../common/errors';
import { Outcome, useOutcome } from '../ui/Outcome';

const MIN_CHARACTERS = 6;

export interface Secrets {
  current: string;
  next: string;
}

interface Props {
  /** The label of the field for the current one, if that is asked for. */
  current?: string | undefined;
  /** The label of the field for a new one, if that is asked for. */
  next?: string | undefined;
  submit: string;
  /** What is shown until `onSubmit` has ended. */
  doing: string;
  onSubmit: (secrets: Secrets) => Promise<string>;
  autoFocus?: boolean;
  /** Shown above the button. */
  children?: ReactNode;
}

function Field(props: { label: string; name: string; autoFocus?: boolean }): JSX.Element {
  const { label, ...input } = props;
  return (
    <label className="stacked">
      {label}
      <input type="password" autoComplete="off" required {...input} />
    </label>
  );
}

function checked(fields: FormData): Secrets {
  const [current = '', next = '', again] = ['current', 'next', 'again'].map(
    (name) => (fields.get(name) as string | null) ?? undefined,
  );
  if (again === undefined) return { current, next };
  if (Array.from(next).length < MIN_CHARACTERS)
    throw new InputError(`It needs at least ${MIN_CHARACTERS} characters.`);
  if (next !== again) throw new InputError('The two are not the same. Type them again.');
  return { current, next };
}

export function SecretForm(props: Props): JSX.Element {
  const { current, next, submit, doing, onSubmit, autoFocus = false, children } = props;
  const [outcome, attempt] = useOutcome();
  const isBusy = useRef(false);

  function send(event: SyntheticEvent<HTMLFormElement>): void {
    event.preventDefault();
    if (isBusy.current) return;
    isBusy.current = true;
    const form = event.currentTarget;
    const fields = new FormData(form);
    attempt(doing, async () => {
      try {
        return await onSubmit(checked(fields));
      } finally {
        isBusy.current = false;
        for (const field of form.querySelectorAll<HTMLInputElement>('[type=password]'))
          field.value = '';
        form.querySelector('input')?.focus();
      }
    });
  }

  return (
    <form className="fields" onSubmit={send}>
      {current && <Field label={current} name="current" autoFocus={autoFocus} />}
      {next && (
        <>
          <Field label={next} name="next" autoFocus={autoFocus && !current} />
          <Field label="Type it again" name="again" />
          <p className="small">
            At least {MIN_CHARACTERS} characters. A few unrelated words are far harder to guess than
            a number.
          </p>
        </>
      )}
      {children}
      <p className="actions">
        <button className="solid">{submit}</button>
      </p>
      <Outcome {...outcome} />
    </form>
  );
}
