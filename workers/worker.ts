/** The Web Worker: takes the page's requests to the dialogue engine. */
import { messageOf } from '../models/errors';
import { openCpu } from '../models/ops/cpu';
import { openWebGpu } from '../models/ops/webgpu';
import { Dialogue } from './dialogue';
import { Download } from './download';
import type { Command, LoadOptions, Reply, Request, Response, Update } from './protocol';
import { Runtime } from './runtime';
import { openSegmentStore } from './segment-store';

interface Engine {
  download: Download;
  runtime: Runtime;
  dialogue: Dialogue;
}

/** It outlives a failed load, so that another try keeps what had arrived. */
let engine: Engine | undefined;
const running = new Map<number, AbortController>();

async function start({ weightsUrl, backend }: LoadOptions): Promise<Engine> {
  const download = await Download.open(weightsUrl);
  const allowSoftware = backend === 'webgpu';
  const runtime = new Runtime(download, {
    openGpu: backend === 'wasm' ? undefined : () => openWebGpu({ allowSoftware }),
    openCpu,
  });
  return { download, runtime, dialogue: new Dialogue(runtime, openSegmentStore()) };
}

async function perform(
  command: Command,
  signal: AbortSignal,
  update: (update: Update) => void,
): Promise<Reply | undefined> {
  if (command.type === 'forget') {
    // After any work in hand, which may still be storing segments.
    await engine?.runtime.idle;
    await openSegmentStore().keepOnly(new Set());
    return undefined;
  }
  if (command.type === 'load') engine ??= await start(command);
  if (!engine) throw new Error('The models are not loaded.');
  const { download, runtime, dialogue } = engine;

  let reply: Reply | undefined;
  if (command.type === 'load') {
    download.onProgress = (progress) => {
      update({ type: 'progress', progress });
    };
    await runtime.warmUp(() => {
      update({ type: 'reader-ready' });
    });
  } else if (command.type === 'guard') {
    return dialogue.guard(command.messages, command.setting);
  } else if (command.type === 'remember') {
    await dialogue.remember(command.messages);
  } else {
    reply = await dialogue.reply(command.messages, {
      seed: command.seed,
      unwanted: command.unwanted,
      setting: command.setting,
      signal,
      onFeelings: (feelings) => {
        update({ type: 'feelings', feelings });
      },
    });
  }

  const { backend, fallbackReason } = runtime;
  const cached = download.cache.keptAll;
  if (backend) update({ type: 'status', status: { backend, fallbackReason, cached } });
  return reply;
}

self.onmessage = async ({ data: request }: MessageEvent<Request>) => {
  const { id } = request;
  if (request.type === 'stop') return running.get(id)?.abort();

  const stop = new AbortController();
  running.set(id, stop);
  try {
    const reply = await perform(request, stop.signal, (update) => {
      self.postMessage({ id, ...update } satisfies Response);
    });
    self.postMessage({ id, type: 'done', reply } satisfies Response);
  } catch (error) {
    self.postMessage({ id, type: 'failed', message: messageOf(error) } satisfies Response);
  } finally {
    running.delete(id);
  }
};
