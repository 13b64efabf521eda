/** Some servers stream a model's reasoning as part of its reply. It is neither shown nor sent back. */

const OPENINGS = ['<think>', '<thinking>', '[think]'];
/** A tag in backticks is being talked about. */
const CLOSING = /(?<!`)(?:<\/think(?:ing)?>|\[\/think\])/i;

const isOpened = (text: string): boolean =>
  OPENINGS.some((tag) => text.trimStart().slice(0, tag.length).toLowerCase() === tag);

/** Where a chat template opens the reasoning itself, the model sends only the closing tag. */
export const hasUnopenedReasoning = (text: string): boolean =>
  !isOpened(text) && CLOSING.test(text);

export const isReasoningOver = (text: string): boolean => CLOSING.test(text);

/** `text` may be the start of a stream. Unopened reasoning passes for a reply until it closes. */
export function withoutReasoning(text: string): string {
  const closing = CLOSING.exec(text);
  if (closing) return withoutReasoning(text.slice(closing.index + closing[0].length));
  const start = text.trimStart();
  const mayOpen = OPENINGS.some((tag) => tag.startsWith(start.slice(0, 12).toLowerCase()));
  return mayOpen || isOpened(start) ? '' : start;
}
