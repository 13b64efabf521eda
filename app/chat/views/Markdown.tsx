/** A remote model's Markdown. HTML shows as text, and an image as its description. */
import type { JSX } from 'react';
import ReactMarkdown, { type Components, type Options } from 'react-markdown';
import remarkBreaks from 'remark-breaks';
import remarkGfm from 'remark-gfm';
import './markdown.css';

/** Models write a single line break and mean it, and "~5 to ~10" is not struck out. */
const PLUGINS: Options['remarkPlugins'] = [remarkBreaks, [remarkGfm, { singleTilde: false }]];

const heading: Components['h1'] = ({ children }) => (
  <p>
    <strong>{children}</strong>
  </p>
);

const COMPONENTS: Components = {
  img: ({ alt }) => <>{alt}</>,
  input: ({ checked }) => <>{checked ? '☑' : '☐'}</>,
  a: ({ href, children }) =>
    /^https?:\/\//i.test(href ?? '') ? (
      <a href={href} title={href} target="_blank" rel="noreferrer">
        {children}
      </a>
    ) : (
      <>{children}</>
    ),
  // A reply's headings are no part of the page's outline.
  ...Object.fromEntries(['h1', 'h2', 'h3', 'h4', 'h5', 'h6'].map((tag) => [tag, heading])),
};

export default function Markdown({ text }: { text: string }): JSX.Element {
  return (
    <ReactMarkdown components={COMPONENTS} remarkPlugins={PLUGINS}>
      {text}
    </ReactMarkdown>
  );
}
