/** How the feelings moved through one conversation: pleasant ones are drawn high, painful ones low. */
import { Fragment, type JSX } from 'react';
import { groupOf } from '../../common/labels';
import { momentName } from './dates';
import { arcOf, type Chapter, type Stretch } from './moods';
import { useTitle, visit } from '../conversations/listing';

/** Past these, the words are folded away, and the drawing keeps to the conversation's end. */
const SPOKEN_STRETCHES = 12;
const DRAWN_STRETCHES = 60;

function Drawing({ arc, onClick }: { arc: Stretch[]; onClick: () => void }): JSX.Element {
  const points = arc.map(({ feelings: [feeling], height }, index) => ({
    group: groupOf(feeling),
    x: `${(100 * (index + 0.5)) / arc.length}%`,
    y: `${50 - 32 * height}%`,
  }));
  return (
    <svg className="arc" aria-hidden onClick={onClick}>
      {points.slice(1).map(({ x, y }, index) => (
        <line key={index} x1={points[index]?.x} y1={points[index]?.y} x2={x} y2={y} />
      ))}
      {points.map(({ group, x, y }, index) => (
        <circle key={index} data-group={group} cx={x} cy={y} r={arc.length > 24 ? 3 : 6} />
      ))}
    </svg>
  );
}

export function Arc({ chapter }: { chapter: Chapter }): JSX.Element {
  const [title, arc] = [useTitle(chapter), arcOf(chapter.turns)];
  const open = (): void => {
    visit(chapter.id);
  };
  const words = (
    <p className="small">
      {arc.map(({ feelings }, index) => (
        <Fragment key={index}>
          {index > 0 && ', then '}
          <span className="dot" data-group={groupOf(feelings[0])} />
          &nbsp;{feelings.join(' and ')}
        </Fragment>
      ))}
    </p>
  );
  return (
    <li>
      <button className="title" dir="auto" onClick={open}>
        {title}
      </button>
      <p className="small">{momentName(chapter.turns[0]?.sentAt ?? chapter.lastAt)}</p>
      {arc.length > 1 && <Drawing arc={arc.slice(-DRAWN_STRETCHES)} onClick={open} />}
      {arc.length <= SPOKEN_STRETCHES ? (
        words
      ) : (
        <details>
          <summary className="small">All {arc.length} changes, in words</summary>
          {words}
        </details>
      )}
    </li>
  );
}
