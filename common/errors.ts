/** The errors that a person can act on. Their messages are shown as they are. */

/** The weights are missing, damaged or of an unknown format. Another backend would not help. */
export class WeightsError extends Error {
  override name = 'WeightsError';
}

/** A backend crashed, hung, ran out of memory or computed nonsense. Another may do the same work. */
export class BackendError extends Error {
  override name = 'BackendError';
}

/** What the caller passed in can't be used. */
export class InputError extends Error {
  override name = 'InputError';
}

/** The message of anything thrown. TensorFlow.js rejects with plain `{message}` objects too. */
export function messageOf(error: unknown): string {
  return typeof error === 'object' && error !== null && 'message' in error
    ? String(error.message)
    : String(error);
}
