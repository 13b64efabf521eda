/** Copies a message, and says for a moment how that went. */
import { useState, type JSX } from 'react';
import { IconButton } from '../../ui/IconButton';

const SHOWN_MS = 2000;

export function CopyButton({ text, label }: { text: string; label: string }): JSX.Element {
  const [outcome, setOutcome] = useState<'Copied' | 'Not copied'>();
  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      setOutcome('Copied');
    } catch {
      setOutcome('Not copied');
    }
    setTimeout(setOutcome, SHOWN_MS, undefined);
  }
  return (
    <>
      <IconButton
        icon={outcome === 'Copied' ? 'check' : 'copy'}
        label={label}
        className="quiet on-demand"
        onClick={() => void copy()}
      />
      {outcome && (
        <span className={outcome === 'Copied' ? 'unseen' : undefined} role="status">
          {outcome}
        </span>
      )}
    </>
  );
}
