/** A round button that shows only an icon. Its label is its name and its tooltip. */
import type { ComponentProps, JSX } from 'react';
import { Icon, type IconName } from './Icon';

interface Props extends ComponentProps<'button'> {
  icon: IconName;
  label: string;
}

export function IconButton({ icon, label, className = 'quiet', ...rest }: Props): JSX.Element {
  return (
    <button
      type="button"
      className={`round ${className}`}
      aria-label={label}
      title={label}
      {...rest}
    >
      <Icon name={icon} />
    </button>
  );
}
