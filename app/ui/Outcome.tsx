/** Says how the last thing that a person set going has gone. */
import { useRef, useState, type JSX } from 'react';
import { messageOf } from '../../common/errors';

interface Props {
  text: string;
  isProblem: boolean;
}

/** Shows `doing`, and then what the action gives or the error that it throws. */
export type Attempt = (doing: string, action: () => Promise<string> | string) => void;

export function useOutcome(): [Props, Attempt] {
  const [outcome, setOutcome] = useState({ text: '', isProblem: false });
  const latest = useRef(0);
  const attempt: Attempt = (doing, action) => {
    const own = ++latest.current;
    const show = (text: string, isProblem = false): void => {
      if (own === latest.current) setOutcome({ text, isProblem });
    };
    show(doing);
    Promise.resolve()
      .then(action)
      .then(show, (error: unknown) => {
        show(messageOf(error), true);
      });
  };
  return [outcome, attempt];
}

export function Outcome({ text, isProblem }: Props): JSX.Element {
  return (
    <div className="outcome" role="status">
      {text && <p className={isProblem ? 'notice problem' : 'notice'}>{text}</p>}
    </div>
  );
}
