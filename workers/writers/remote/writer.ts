/** A model on an OpenAI-compatible server. */
import type { Remote } from '../../../common/remote/endpoint';
import type { Writer } from '../writer';
import { streamReply } from './client';
import { requestFor } from './prompts';

/** It runs outside the runtime's queue, which would send the request again if the GPU failed. */
export function remoteWriter(): Writer<Remote> {
  return {
    async write(input, options, remote) {
      const sent = requestFor(input, remote);
      options.onSent?.(sent);
      const streamed = await streamReply(remote, sent, options);
      if (!streamed) return undefined;
      const { content, cutShort } = streamed;
      return { content, source: 'remote', sent, cutShort: cutShort || undefined };
    },
  };
}
