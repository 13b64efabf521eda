/** A reply's words: plain from the listener, with links in written wording, and Markdown from afar. */
import { lazy, Suspense, type JSX } from 'react';
import type { Reply } from '../../../common/conversation';
import { withLinks } from '../../../safety/lines';
import { SITE } from '../../site';
import { Boundary } from '../../ui/Boundary';

const Markdown = lazy(() => import('./Markdown'));

function Paragraph({ wording }: { wording: string }): JSX.Element {
  return (
    <p>
      {withLinks(wording, SITE.links).map(({ text, href }, index) =>
        href ? (
          <a
            key={index}
            href={href}
            rel="noreferrer"
            target={href.startsWith('http') ? '_blank' : undefined}
            translate="no"
          >
            {text}
          </a>
        ) : (
          <span key={index}>{text}</span>
        ),
      )}
    </p>
  );
}

export function ReplyText({ content, source }: Pick<Reply, 'content' | 'source'>): JSX.Element {
  if (source === 'local') return <>{content}</>;
  if (source === 'remote') {
    return (
      <Boundary fallback={content}>
        <Suspense fallback={content}>
          <Markdown text={content} />
        </Suspense>
      </Boundary>
    );
  }
  return (
    <>
      {content.split('\n\n').map((wording, index) => (
        <Paragraph key={index} wording={wording} />
      ))}
    </>
  );
}
