/** What the package exports besides `load`: its labels, and the errors that it throws. */
import * as labels from '../common/labels';
import { SHIPPED_PROTOCOL } from '../safety/protocol';
import type * as Api from '../types';

export { InputError, WeightsError } from '../common/errors';
export { RemoteError } from '../workers/writers/remote/failures';

// These are copies, so that a caller who sorts one does not reorder the reader's outputs.
export const FEELINGS: typeof Api.FEELINGS = [...labels.FEELINGS];
export const GROUPS: typeof Api.GROUPS = structuredClone(labels.GROUPS);
export const EMOTIONS: typeof Api.EMOTIONS = [...labels.EMOTIONS];
export const RISKS: typeof Api.RISKS = [...labels.RISKS];
export const TOPICS = Object.keys(SHIPPED_PROTOCOL.entries.crisis) as Api.Topic[];
