/** A reply's words: plain from the listener, with links in written wording, and Markdown from afar. */
import { lazy, Suspense, type JSX } from 'react';
import type { Reply } from '../../../common/conversation';
import { withLinks } from '../../../safety/lines';
import { SITE } from '../../site';
import { Boundary } from '../../ui/Boundary';

const Markdown = lazy(() => import('./Markdown'));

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
      {withLinks(
        content,
        SITE.lines.map(({ call }) => call),
      ).map(({ text, href }, index) =>
        href ? (
          <a
            key={index}
            href={href}
            rel="noreferrer"
            target={href.startsWith('https') ? '_blank' : undefined}
          >
            {text}
          </a>
        ) : (
          <span key={index}>{text}</span>
        ),
      )}
    </>
  );
}

/** A question, and after it a help line, which should read as a footnote and not as an alarm. */
export function GentleCheck({ content, source }: Pick<Reply, 'content' | 'source'>): JSX.Element {
  const [question = '', ...rest] = content.split('\n\n');
  return (
    <>
      <ReplyText content={`${question}\n`} source={source} />
      <small>
        <ReplyText content={rest.join('\n\n')} source={source} />
      </small>
    </>
  );
}
