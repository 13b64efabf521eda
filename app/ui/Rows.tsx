/** The parts of a screen of settings or links. Rows go inside `<div className="group">`. */
import type { JSX, ReactNode } from 'react';
import { Icon, type IconName } from './Icon';

interface LinkProps {
  href: string;
  icon: IconName;
  title: string;
  detail?: string | undefined;
}

/** A link to another page opens a new tab, so that a private conversation is not lost. */
export function LinkRow({ href, icon, title, detail }: LinkProps): JSX.Element {
  return (
    <a href={href} target={href.startsWith('#') ? undefined : '_blank'}>
      <Icon name={icon} />
      <span className="words">
        <span>{title}</span> {detail && <span className="small">{detail}</span>}
      </span>
      <Icon name="next" />
    </a>
  );
}

interface EmptyProps {
  icon: IconName;
  title: string;
  children?: ReactNode;
}

/** What a screen shows in place of a list that has nothing in it. */
export function Empty({ icon, title, children }: EmptyProps): JSX.Element {
  return (
    <div className="empty">
      <Icon name={icon} />
      <h3>{title}</h3>
      {children}
    </div>
  );
}
