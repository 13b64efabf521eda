/** A month at a glance: a mark for each conversation on each day, in its main feeling's colour. */
import type { JSX } from 'react';
import { GROUP_NAMES, type Group } from '../../common/labels';
import { dayName, dayOf, momentName, monthName, monthOf, weekdayName, weeksOf } from './dates';
import { mixOf, type Chapter } from './moods';
import { visit } from '../conversations/listing';

interface Mark {
  conversation: string;
  group: Group;
  at: number;
}

function marksByDay(chapters: Chapter[]): Map<number, Mark[]> {
  const days = new Map<number, Mark[]>();
  for (const { id, turns } of chapters.toReversed()) {
    const dates = turns.map(({ sentAt }) => dayOf(sentAt));
    for (const day of new Set(dates)) {
      const own = turns.filter((_, index) => dates[index] === day);
      const [[main], marks] = [mixOf(own), days.get(day) ?? []];
      if (main) marks.push({ conversation: id, group: main.group, at: own[0]?.sentAt ?? day });
      days.set(day, marks);
    }
  }
  return days;
}

function Day({ day, marks }: { day: number; marks: Mark[] }): JSX.Element {
  return (
    <td>
      <time title={dayName(day)}>{new Date(day).getDate()}</time>
      {marks.map(({ conversation, group, at }) => (
        <button
          key={conversation}
          className="mark"
          data-group={group}
          aria-label={`${GROUP_NAMES[group]}, ${momentName(at)}`}
          title={GROUP_NAMES[group]}
          onClick={() => {
            visit(conversation, at);
          }}
        >
          {GROUP_NAMES[group]}
        </button>
      ))}
    </td>
  );
}

export function Calendar({ month, chapters }: { month: number; chapters: Chapter[] }): JSX.Element {
  const [weeks, days] = [weeksOf(month), marksByDay(chapters)];
  const groups = new Set([...days.values()].flat().map(({ group }) => group));
  return (
    <>
      <table className="calendar" aria-label={`Feelings in ${monthName(month)}`}>
        <thead>
          <tr>
            {weeks[0]?.map((day) => (
              <th key={day} scope="col">
                {weekdayName(day)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {weeks.map((week) => (
            <tr key={week[0]}>
              {week.map((day) =>
                monthOf(day) === month ? (
                  <Day key={day} day={day} marks={days.get(day) ?? []} />
                ) : (
                  <td key={day} />
                ),
              )}
            </tr>
          ))}
        </tbody>
      </table>
      <p className="legend" aria-hidden>
        {[...groups].map((group) => (
          <span key={group}>
            <span className="dot" data-group={group} /> {GROUP_NAMES[group]}
          </span>
        ))}
      </p>
    </>
  );
}
