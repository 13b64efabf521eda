/** `<attune-chat>` in JSX, for React 19, which takes `onready` to mean the event `ready`. */
import type { DetailedHTMLProps, HTMLAttributes } from 'react';
import type { AttuneChatAttributes, AttuneChatElement, AttuneChatEventMap } from './widget.js';

type Handlers = {
  [Name in keyof AttuneChatEventMap as `on${Name}`]?: (event: AttuneChatEventMap[Name]) => void;
};

declare module 'react' {
  namespace JSX {
    interface IntrinsicElements {
      'attune-chat': DetailedHTMLProps<HTMLAttributes<AttuneChatElement>, AttuneChatElement> &
        AttuneChatAttributes &
        Handlers;
    }
  }
}
