/** Where a reply was written, in words. */
import type { Reply } from '../../../common/conversation';
import { hostOf } from '../../../common/remote/endpoint';

export function originOf({
  source,
  sent,
  paper,
}: Pick<Reply, 'source' | 'sent' | 'paper'>): string {
  if (sent) return `Written by ${sent.body.model} at ${hostOf(sent.url)}`;
  if (paper) return 'Written on this device, by a paper’s research model';
  return source === 'local' ? 'Written on this device' : 'Fixed wording, chosen on this device';
}
