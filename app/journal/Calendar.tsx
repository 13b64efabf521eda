/** Days as tiles, each in the colour of its main family. A tile opens its day. */
import type { JSX } from 'react';
import { dayName, daysIn, weekdayName, weekdayOf, weekOf, type Period } from './dates';
import type { Day } from './entries';
import { dayAddress } from './parts';
import { useToday } from './use-journal';

export function Calendar({ period, days }: { period: Period; days: Day[] }): JSX.Element {
  const today = useToday();
  const families = new Map(days.map(({ day, family }) => [day, family]));
  return (
    <div className="calendar">
      {daysIn(weekOf(period.first)).map((day) => (
        <span key={day} className="weekday" aria-hidden>
          {weekdayName(day)}
        </span>
      ))}
      {daysIn(period).map((day) => {
        const [family, date] = [families.get(day), Number(day.slice(8))];
        const style = { gridColumn: weekdayOf(day) + 1 };
        return day > today && !family ? (
          <span key={day} className="tile" style={style} aria-hidden>
            <b>{date}</b>
            <span className="family" />
          </span>
        ) : (
          <a
            key={day}
            className="tile"
            style={style}
            href={dayAddress(day)}
            data-family={family}
            aria-current={day === today ? 'date' : undefined}
            aria-label={`${dayName(day)}: ${family ?? 'nothing yet'}`}
          >
            <b>{date}</b>
            <span className="family">{family}</span>
          </a>
        );
      })}
    </div>
  );
}
