/** How good or hard some stretches of days were, as a line. */
import type { JSX } from 'react';
import { shortDayName, type Period } from './dates';
import { levelOfDays, within, type Day } from './entries';
import { inDays } from './parts';

/** The line is drawn between these levels, which few weeks pass. */
const EXTENT = 1.5;

function inWords(level: number): string {
  if (Math.abs(level) < 0.25) return 'in between';
  return `${Math.abs(level) < 0.75 ? 'somewhat ' : ''}${level > 0 ? 'good' : 'hard'}`;
}

interface Props {
  stretches: Period[];
  days: Day[];
  /** With it, each stretch is a link. */
  addressOf?: (stretch: Period) => string;
}

export function Trend({ stretches, days, addressOf }: Props): JSX.Element {
  const extent = Math.max(
    EXTENT,
    ...stretches.map((each) => Math.abs(levelOfDays(within(days, each))) || 0),
  );
  const points = stretches.flatMap((stretch, index) => {
    const own = within(days, stretch);
    const level = levelOfDays(own);
    const [x, y] = [(100 * (index + 0.5)) / stretches.length, 50 - (42 * level) / extent];
    const label = `From ${shortDayName(stretch.first)}: ${inWords(level)}, over ${inDays(own.length)}`;
    return own.length > 0 ? { stretch, index, x: `${x}%`, y: `${y}%`, label } : [];
  });
  return (
    <div className="trend">
      <div className="levels" aria-hidden>
        <span>Better</span>
        <span>Harder</span>
      </div>
      <div className="plot" style={{ gridTemplateColumns: `repeat(${stretches.length}, 1fr)` }}>
        <svg
          role="img"
          aria-hidden={!!addressOf}
          aria-label={points.map(({ label }) => label).join('. ')}
        >
          <line className="middle" x1="0" x2="100%" y1="50%" y2="50%" />
          {points.map(({ index, x, y }, place) => {
            const before = points[place - 1];
            return (
              <g key={index}>
                {before && (
                  <line
                    data-gap={index - before.index > 1}
                    x1={before.x}
                    y1={before.y}
                    x2={x}
                    y2={y}
                  />
                )}
                <circle cx={x} cy={y} r={stretches.length > 14 ? 2.5 : 4} />
              </g>
            );
          })}
        </svg>
        {addressOf &&
          points.map(({ stretch, index, label }) => (
            <a
              key={index}
              href={addressOf(stretch)}
              style={{ gridColumn: index + 1 }}
              aria-label={label}
              title={label}
            />
          ))}
      </div>
      <div className="dates" aria-hidden>
        {[stretches[0]?.first, stretches.at(-1)?.last].map(
          (day) => day && <span key={day}>{shortDayName(day)}</span>,
        )}
      </div>
    </div>
  );
}
