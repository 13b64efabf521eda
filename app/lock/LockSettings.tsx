/** The settings section in which a passcode is set, changed and removed. */
import { useState, type JSX } from 'react';
import { useStore } from 'zustand';
import { lockStore } from '../storage/connection';
import { downloadExport } from '../storage/download';
import { BRAND_NAME } from '../ui/Brand';
import { Modal } from '../ui/Dialog';
import { Outcome, useOutcome } from '../ui/Outcome';
import { changePasscode, removePasscode, setPasscode } from './change';
import { LockButton } from './LockButton';
import { AWAY_CHOICES, awayChoice, awayMinutes } from './locking';
import { SecretForm } from './SecretForm';

type Step = 'set' | 'change' | 'remove';

const TITLES: Record<Step, string> = {
  set: 'Set a passcode',
  change: 'Change the passcode',
  remove: 'Remove the passcode',
};

const SLOW = `If this goes on for long, close ${BRAND_NAME} in your other tabs.`;

function awayName(minutes: number): string {
  if (minutes === 0) return 'As soon as I switch away';
  return minutes === 60 ? 'After an hour' : `After ${minutes} minute${minutes > 1 ? 's' : ''}`;
}

function AwayChoice(): JSX.Element {
  return (
    <label className="stacked">
      Lock when I’m not using it
      <select
        defaultValue={awayMinutes()}
        onChange={({ target }) => {
          awayChoice.set(Number(target.value));
        }}
      >
        {AWAY_CHOICES.map((minutes) => (
          <option key={minutes} value={minutes}>
            {awayName(minutes)}
          </option>
        ))}
      </select>
    </label>
  );
}

function Warning(): JSX.Element {
  const [outcome, attempt] = useOutcome();
  return (
    <>
      <p>
        <strong>A forgotten passcode can’t be recovered</strong>, by anyone, and all that is stored
        here is lost with it. You may want an export first. Keep it somewhere safe: the lock doesn’t
        cover it.
      </p>
      <button
        className="outlined"
        onClick={() => {
          attempt('Exporting…', () => downloadExport('json'));
        }}
      >
        Export first
      </button>
      <Outcome {...outcome} />
    </>
  );
}

function StepForm({ step, onDone }: { step: Step; onDone: (text: string) => void }): JSX.Element {
  const then = (text: string) => (): string => {
    onDone(text);
    return '';
  };
  if (step === 'remove')
    return (
      <>
        <p>Anyone who can open this browser will be able to read all that is stored here.</p>
        <SecretForm
          current="Passcode"
          submit="Remove it"
          doing={`Decrypting… ${SLOW}`}
          onSubmit={({ current }) => removePasscode(current).then(then('The passcode is removed.'))}
        />
      </>
    );
  return (
    <>
      {step === 'set' ? <Warning /> : <p>A forgotten passcode can’t be recovered.</p>}
      <SecretForm
        current={step === 'change' ? 'Current passcode' : undefined}
        next="New passcode"
        submit={step === 'set' ? 'Set it' : 'Change it'}
        doing={`Encrypting… ${SLOW}`}
        onSubmit={({ current, next }) =>
          step === 'set'
            ? setPasscode(next).then(then('The passcode is set.'))
            : changePasscode(current, next).then(then('The passcode is changed.'))
        }
      />
    </>
  );
}

export function LockSettings(): JSX.Element {
  const hasLock = useStore(lockStore).status !== 'none';
  const [step, setStep] = useState<Step>();
  const [done, setDone] = useState('');
  const opener = (next: Step): JSX.Element => (
    <button
      className="outlined"
      aria-haspopup="dialog"
      onClick={() => {
        setDone('');
        setStep(next);
      }}
    >
      {TITLES[next]}
    </button>
  );
  return (
    <section>
      <h3>Lock</h3>
      <p>
        {hasLock
          ? `What ${BRAND_NAME} keeps here is encrypted. It locks when you close or reload it, and “Get help now” still works.`
          : `Anyone who picks up this device can read your conversations. A passcode encrypts all that ${BRAND_NAME} keeps here.`}
      </p>
      {hasLock && <AwayChoice />}
      <p className="actions">
        <LockButton className="solid" />
        {opener(hasLock ? 'change' : 'set')}
        {hasLock && opener('remove')}
      </p>
      <Outcome text={done} isProblem={false} />
      {step && (
        <Modal
          title={TITLES[step]}
          onClose={() => {
            setStep(undefined);
          }}
        >
          <StepForm
            step={step}
            onDone={(text) => {
              setStep(undefined);
              setDone(text);
            }}
          />
        </Modal>
      )}
    </section>
  );
}
