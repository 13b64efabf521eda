/** One of an organisation's lines or resources: what it is, whether it is open, and how to reach it. */
import { useEffect, useState, type JSX } from 'react';
import { hoursIn, nextOpen } from '../../safety/hours';
import { waysTo, type Way } from '../../safety/own-lines';
import type { Service } from '../../safety/site';
import { formatter } from '../ui/when';
import './help.css';

const opensAt = formatter({
  weekday: 'long',
  day: 'numeric',
  month: 'long',
  hour: 'numeric',
  minute: '2-digit',
});

function labelOf({ kind, shown }: Way, keyword: string | undefined): string {
  return {
    call: `Call ${shown}`,
    text: `Text ${keyword ? `${keyword} to ` : ''}${shown}`,
    chat: 'Web chat',
    link: 'Open the page',
    email: `Email ${shown}`,
  }[kind];
}

/** A card stays in view, and must not go on saying "Open now". */
function useNow(): number {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => {
      setNow(Date.now());
    }, 60_000);
    return () => {
      clearInterval(timer);
    };
  }, []);
  return now;
}

function Hours({ service, now }: { service: Service; now: number }): JSX.Element {
  const next = nextOpen(service, now);
  const hours = hoursIn(service, now).join(', ');
  const isElsewhere = hours !== hoursIn(service, now, service.timeZone).join(', ');
  return (
    <p className="small">
      <strong>
        {next === now ? 'Open now.' : `Closed${next ? ` until ${opensAt(next)}` : ' now'}.`}
      </strong>
      {hours && ` ${hours}${isElsewhere ? ', your time' : ''}.`}
    </p>
  );
}

export function ServiceView({ service, about }: { service: Service; about?: string }): JSX.Element {
  const now = useNow();
  const isOpen = nextOpen(service, now) === now;
  return (
    <div className="service" role="group" aria-label={service.name}>
      <p dir="auto">
        <strong>{service.name}</strong> <span>{service.about ?? about}</span>
      </p>
      {(service.hours ?? service.closed) && <Hours service={service} now={now} />}
      <p className="actions">
        {waysTo(service).map((way) => (
          <a
            key={way.kind}
            className={isOpen ? 'solid' : 'outlined'}
            href={way.href}
            target={way.href.startsWith('http') ? '_blank' : undefined}
            rel="noreferrer"
          >
            {labelOf(way, service.keyword)}
          </a>
        ))}
      </p>
    </div>
  );
}
