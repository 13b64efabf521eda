/** Contains a part that throws or can't be fetched, so that the rest of the page goes on. */
import { Component, Suspense, type JSX, type ReactNode } from 'react';

interface Props {
  fallback: ReactNode;
  /** The children are tried again when this changes. */
  resetKey?: unknown;
  children: ReactNode;
}

export class Boundary extends Component<Props> {
  override state = { hasFailed: false };

  static getDerivedStateFromError(): { hasFailed: boolean } {
    return { hasFailed: true };
  }

  override componentDidUpdate({ resetKey }: Props): void {
    if (this.state.hasFailed && resetKey !== this.props.resetKey)
      this.setState({ hasFailed: false });
  }

  override render(): ReactNode {
    return this.state.hasFailed ? this.props.fallback : this.props.children;
  }
}

/** Says that `what` is missing. */
export function Failed({ what }: { what: string }): JSX.Element {
  return (
    <p className="notice problem" role="alert">
      {`${what} could not be shown. Check the connection, and reload the page.`}
    </p>
  );
}

/** A part that may be lazy. With no `name`, the page does without it in silence if it fails. */
export function Part({ name, children }: { name?: string; children: ReactNode }): JSX.Element {
  return (
    <Boundary fallback={name && <Failed what={name} />}>
      <Suspense>{children}</Suspense>
    </Boundary>
  );
}
