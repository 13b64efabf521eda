/** One action in a dialog's menu. Choosing it closes the dialog. */
import type { JSX } from 'react';
import { closeDialog } from './Dialog';
import { Icon, type IconName } from './Icon';

interface Props {
  icon: IconName;
  title: string;
  detail: string;
  onChoose: () => unknown;
}

export function MenuItem({ icon, title, detail, onChoose }: Props): JSX.Element {
  return (
    <button
      className={icon === 'bin' ? 'quiet danger' : 'quiet'}
      onClick={(event) => {
        closeDialog(event);
        onChoose();
      }}
    >
      <Icon name={icon} />
      <span>
        <span>{title}</span> <span className="small">{detail}</span>
      </span>
    </button>
  );
}
