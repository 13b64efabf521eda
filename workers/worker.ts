/** The Web Worker: takes the page's requests to the dialogue engine. */
import { messageOf } from '../common/errors';
import { openInBrowser, type InBrowser } from './weights/browser-runtime';
import { Dialogue } from './dialogue/dialogue';
import type { Setting } from '../common/conversation';
import type { Command, LoadOptions, Request, Response, Result, Status, Update } from './wire';
import { listModels, testModel } from './writers/remote/client';
import { adopt } from '../safety/adopt';
import { openSegmentStore } from './memory/segment-store';
import { restoreTuning, tuneOnce } from './weights/kernel-timing';

interface Engine extends InBrowser {
  stored: Dialogue;
  unstored: Dialogue;
}

const IDLE_MS = 1000;

/** It outlives a failed load, so that another try keeps what had arrived. */
let engine: Engine | undefined;
let isWarm = false;
const running = new Map<number, AbortController>();
/** Settles when every request that can store memory has ended. */
let storing: Promise<unknown> = Promise.resolve();

function dialogues({ runtime, paperDownload }: InBrowser): Pick<Engine, 'stored' | 'unstored'> {
  const { paper } = paperDownload;
  return {
    stored: new Dialogue(runtime, { paper, store: openSegmentStore() }),
    unstored: new Dialogue(runtime, { paper }),
  };
}

async function start(options: LoadOptions): Promise<Engine> {
  const opened = await openInBrowser(options);
  return { ...opened, ...dialogues(opened) };
}

function loaded(): Engine {
  if (!engine) throw new Error('The models are not loaded.');
  return engine;
}

/** Memory is stored only for a conversation that is itself stored. */
function isStored({ kept }: Setting): boolean {
  return kept === 'in-browser' || kept === 'in-widget';
}

function dialogueFor(setting: Setting): Dialogue {
  return isStored(setting) ? loaded().stored : loaded().unstored;
}

/** When tuning fails, the variants in use stay. */
const keepVariants = (): void => undefined;

/** While the person reads a reply, the worker has nothing to do. */
function tuneWhenIdle(setting: Setting): void {
  setTimeout(() => {
    if (running.size === 0) tuneOnce(loaded().runtime, isStored(setting)).catch(keepVariants);
  }, IDLE_MS);
}

async function load(options: LoadOptions, update: (update: Update) => void): Promise<void> {
  const { download, runtime } = (engine ??= await start(options));
  download.onProgress = (progress) => {
    update({ type: 'progress', progress });
  };
  await runtime.warmUp(() => {
    update({ type: 'reader-ready' });
  });
  isWarm = true;
}

async function loadPaper(update: (update: Update) => void): Promise<boolean> {
  const { paperDownload } = loaded();
  paperDownload.onProgress = (progress) => {
    update({ type: 'progress', progress });
  };
  await paperDownload.paper.warmUp();
  return paperDownload.isKept;
}

/** Clears the memory now, and again after the work in hand, which may still store some. */
async function forget(): Promise<void> {
  if (engine) engine = { ...engine, ...dialogues(engine) };
  const clear = (): Promise<void> => openSegmentStore().keepOnly(new Set());
  await Promise.all([clear(), storing.then(clear)]);
}

async function perform(
  command: Command,
  signal: AbortSignal,
  update: (update: Update) => void,
): Promise<Result> {
  switch (command.type) {
    case 'load':
      if (command.site) adopt(command.site);
      await load(command, update);
      return;
    case 'load-paper':
      return loadPaper(update);
    case 'reply':
      if (isStored(command.setting)) restoreTuning(loaded().runtime).catch(keepVariants);
      return dialogueFor(command.setting).reply(command.messages, {
        ...command,
        signal,
        onFeelings: (feelings) => {
          update({ type: 'feelings', feelings });
        },
        onSent: (sent) => {
          update({ type: 'sent', sent });
        },
        onText: (text) => {
          update({ type: 'text', text });
        },
      });
    case 'guard':
      return dialogueFor(command.setting).guard(command.messages, command.setting);
    case 'remember':
      await dialogueFor(command.setting).remember(command.messages, command);
      tuneWhenIdle(command.setting);
      return;
    case 'forget':
      await forget();
      return;
    case 'emotion':
      return loaded().unstored.emotionIn(command.text);
    case 'list-models':
      return listModels(command.endpoint, signal);
    case 'test-model':
      await testModel(command.endpoint, command.model);
      return;
  }
}

/** Any command may have made the worker fall back, so each one ends with this. */
function status(): Status | undefined {
  if (!isWarm) return undefined;
  const { runtime, download } = loaded();
  const { backend, fallbackReason } = runtime;
  return backend && { backend, fallbackReason, cached: download.cache.keptAll };
}

self.onmessage = async ({ data: request }: MessageEvent<Request>) => {
  const { id } = request;
  if (request.type === 'stop') return running.get(id)?.abort();

  const stop = new AbortController();
  running.set(id, stop);
  const update = (news: Update): void => {
    self.postMessage({ id, ...news } satisfies Response);
  };
  try {
    const performed = perform(request, stop.signal, update);
    if ('messages' in request)
      storing = Promise.allSettled([storing, performed]).then(() => undefined);
    const result = await performed;
    const now = status();
    if (now) update({ type: 'status', status: now });
    self.postMessage({ id, type: 'done', result } satisfies Response);
  } catch (error) {
    self.postMessage({ id, type: 'failed', message: messageOf(error) } satisfies Response);
  } finally {
    running.delete(id);
  }
};
