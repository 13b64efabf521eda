/** Which messages may be shown outside their conversation. */
import type { Turn } from './records';

/**
 * Words of crisis are not put on a list, so a message must have passed the gate. One that a writer
 * or the companion has answered has. Any other gets its feelings only when it does.
 */
export const isListable = ({ reply, feelings }: Turn): boolean =>
  reply?.source === 'local' ||
  reply?.source === 'remote' ||
  reply?.activity?.took !== undefined ||
  (feelings !== undefined && (reply?.source !== 'safety' || reply.heldFeelings !== undefined));
