/** Paces a few breaths: a circle that swells and settles, or with reduced motion words and a count. */
import { useEffect, useState, type CSSProperties, type JSX } from 'react';
import type { Pace } from '../../companion/script';

/** Time to read the step, before the first breath. */
const LEAD_SECONDS = 3;

interface Moment {
  phase: 'before' | 'in' | 'out' | 'after';
  /** The second of this half of the breath, and the breath, both from 1. */
  count?: number;
  breath?: number;
}

function momentAt(seconds: number, pace: Pace): Moment {
  const length = pace.in + pace.out;
  if (seconds < 0) return { phase: 'before' };
  if (seconds >= length * pace.breaths) return { phase: 'after' };
  const [breath, second] = [Math.floor(seconds / length) + 1, seconds % length];
  return second < pace.in
    ? { phase: 'in', count: second + 1, breath }
    : { phase: 'out', count: second - pace.in + 1, breath };
}

const WORDS = { before: 'Get comfortable', in: 'Breathe in', out: 'Breathe out', after: 'Rest' };

export function Pacer({ pace }: { pace: Pace }): JSX.Element {
  const [seconds, setSeconds] = useState(-LEAD_SECONDS);
  const [isPaused, setPaused] = useState(false);
  const { phase, count, breath } = momentAt(seconds, pace);
  const isRunning = !isPaused && phase !== 'after';

  useEffect(() => {
    if (!isRunning) return;
    const timer = setInterval(() => {
      setSeconds((before) => before + 1);
    }, 1000);
    return () => {
      clearInterval(timer);
    };
  }, [isRunning]);

  function toggle(): void {
    // It goes on from the start of a breath, where the circle is.
    const begun = breath ? (breath - 1) * (pace.in + pace.out) : 0;
    setSeconds(begun);
    setPaused(isRunning);
  }
  const times = { '--in': `${pace.in}s`, '--out': `${pace.out}s` } as CSSProperties;
  return (
    <div className="pacer" role="group" aria-label="Breathing guide" aria-live="off">
      <div className="ring" data-phase={isPaused ? 'paused' : phase} style={times} aria-hidden>
        <span>{isRunning && count}</span>
      </div>
      <div>
        <p className="phase" aria-live="polite">
          {isPaused ? 'Paused' : WORDS[phase]}
        </p>
        <p className="small">
          {breath ? `Breath ${breath} of ${pace.breaths}` : `${pace.breaths} breaths`}
        </p>
        <button className="link small" onClick={toggle}>
          {isRunning ? 'Pause' : isPaused ? 'Go on' : 'Start again'}
        </button>
      </div>
    </div>
  );
}
