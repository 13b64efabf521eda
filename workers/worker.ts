/** The Web Worker: takes the page's requests to the dialogue engine. */
import { sum } from '../common/arrays';
import type { Setting } from '../common/conversation';
import { messageOf } from '../common/errors';
import { filesForChat, filesOf, type WeightFile } from '../models/weights/manifest';
import { openSegmentStore, setMemorySecret } from './memory/segment-store';
import { PLAIN_SITE } from '../safety/site';
import { serveDiagnostics } from './diagnostics/diagnostics';
import { Dialogue, feelingsInLast } from './dialogue/dialogue';
import { describedIn, Directory } from './dialogue/directory';
import { openInBrowser, type InBrowser } from './weights/browser-runtime';
import { restoreVariants, timeKernelsOnce } from './weights/kernel-timing';
import { fetchLarge, findLarge, removeLarge } from './weights/large';
import { browserThreads } from './weights/threads';
import type {
  Command,
  LoadOptions,
  Missing,
  Progress,
  Request,
  Response,
  Result,
  Status,
  Update,
} from './wire';
import { listModels, testModel } from './writers/remote/client';

interface Engine extends InBrowser {
  directory: Directory;
  /** Only one of them keeps segment memory between visits. */
  stored: Dialogue;
  unstored: Dialogue;
}

type Report = (update: Update) => void;

const IDLE_MS = 1000;

/** It outlives a failed load, so that another try keeps what had arrived. */
let engine: Engine | undefined;
let warm: 'nothing' | 'readers' | 'listener' = 'nothing';
const running = new Map<number, AbortController>();
/** The requests in hand that may still store segment memory. */
const storing = new Set<Promise<unknown>>();

function withDialogues(opened: InBrowser & Pick<Engine, 'directory'>): Engine {
  const { runtime, paper, directory } = opened;
  return {
    ...opened,
    stored: new Dialogue(runtime, { paper, directory, store: openSegmentStore() }),
    unstored: new Dialogue(runtime, { paper, directory }),
  };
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

/** When timing the kernels fails, the variants in use stay. */
const keepVariants = (): void => undefined;

/** While the person reads a reply, the worker has nothing to do. */
function timeKernelsWhenIdle(setting: Setting): void {
  setTimeout(() => {
    if (running.size === 0)
      timeKernelsOnce(loaded().runtime, isStored(setting)).catch(keepVariants);
  }, IDLE_MS);
}

function progressTo(report: Report): (progress: Progress) => void {
  return (progress) => {
    report({ type: 'progress', progress });
  };
}

async function open(options: LoadOptions): Promise<Engine> {
  const opened = await openInBrowser(options, browserThreads());
  return withDialogues({
    ...opened,
    directory: new Directory(options.site ?? PLAIN_SITE, opened.embed),
  });
}

async function missingOfMatcher(): Promise<WeightFile[]> {
  const download = await loaded().matcherDownload();
  return download.missing(filesOf(download.manifest));
}

async function loadReaders(options: LoadOptions, report: Report): Promise<Missing> {
  const { download, runtime, directory } = (engine ??= await open(options));
  download.onProgress = progressTo(report);
  await runtime.warmReaders(() => {
    report({ type: 'reader-ready' });
  });
  warm = 'readers';
  const missing = await Promise.all([
    download.missing(filesForChat(runtime.manifest)),
    describedIn(directory.site).length > 0 ? missingOfMatcher().catch(() => []) : [],
  ]);
  const files = missing.flat();
  const listener = new Set(filesOf(runtime.manifest.listener).map(({ sha256 }) => sha256));
  return {
    bytes: sum(files.map(({ bytes }) => bytes)),
    lacksListener: files.some(({ sha256 }) => listener.has(sha256)),
  };
}

async function loadPaper(report: Report): Promise<boolean> {
  const download = await loaded().paperDownload();
  download.onProgress = progressTo(report);
  await loaded().paper.warmUp();
  return download.cache.keptAll;
}

/** Clears the memory now, and again after the work in hand, which may still store some. */
async function forget(): Promise<undefined> {
  engine &&= withDialogues(engine);
  const clear = (): Promise<void> => openSegmentStore().keepOnly(new Set());
  await Promise.all([clear(), Promise.allSettled(storing).then(clear)]);
}

async function perform(command: Command, signal: AbortSignal, report: Report): Promise<Result> {
  switch (command.type) {
    case 'load-readers':
      return loadReaders(command, report);
    case 'fetch-listener': {
      const { download, runtime, directory } = loaded();
      directory.startWarming();
      download.onProgress = progressTo(report);
      await download.prefetch(filesForChat(runtime.manifest));
      return;
    }
    case 'load-listener':
      loaded().download.onProgress = progressTo(report);
      await loaded().runtime.warmUp();
      warm = 'listener';
      return;
    case 'find-large':
      return findLarge(loaded().download);
    case 'fetch-large':
      await fetchLarge(loaded().download.folder, progressTo(report), signal);
      return;
    case 'remove-large':
      await removeLarge(loaded().download);
      return;
    case 'load-paper':
      return loadPaper(report);
    case 'reply':
      if (isStored(command.setting)) restoreVariants(loaded().runtime).catch(keepVariants);
      return dialogueFor(command.setting).reply(command.messages, {
        ...command,
        signal,
        onFeelings: (feelings) => {
          report({ type: 'feelings', feelings });
        },
        onSent: (sent) => {
          report({ type: 'sent', sent });
        },
        onText: (text) => {
          report({ type: 'text', text });
        },
      });
    case 'script': {
      const { messages, setting } = command;
      const reply = await dialogueFor(setting).scriptedReply(messages, {
        ...command,
        onFeelings: (feelings) => {
          report({ type: 'feelings', feelings });
        },
      });
      // A tuned reader that is still on its way must not hold up the gate.
      if (reply || warm === 'nothing') return reply;
      const input = await dialogueFor(setting).inputFor(messages, command);
      report({ type: 'feelings', feelings: feelingsInLast(messages, input) });
      return;
    }
    case 'remember':
      if (warm !== 'listener') return;
      await dialogueFor(command.setting).remember(command.messages, { ...command, signal });
      if (!command.isDraft) timeKernelsWhenIdle(command.setting);
      return;
    case 'forget':
      return forget();
    case 'screen-note':
      return loaded().unstored.withholds(command.text);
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
  if (warm !== 'listener') return undefined;
  const { runtime, download } = loaded();
  const { backend, threads, fallbackReason } = runtime;
  return backend && { backend, threads, fallbackReason, cached: download.cache.keptAll };
}

async function answer({ data: request }: MessageEvent<Request>): Promise<void> {
  const { id } = request;
  if (request.type === 'stop') return running.get(id)?.abort();
  if (request.type === 'secret') {
    setMemorySecret(request.secret);
    return;
  }

  const stop = new AbortController();
  running.set(id, stop);
  const report: Report = (update) => {
    self.postMessage({ id, ...update } satisfies Response);
  };
  const performed = perform(request, stop.signal, report);
  if ('messages' in request) storing.add(performed);
  try {
    const result = await performed;
    const now = status();
    if (now) report({ type: 'status', status: now });
    self.postMessage({ id, type: 'done', result } satisfies Response);
  } catch (error) {
    self.postMessage({ id, type: 'failed', message: messageOf(error) } satisfies Response);
  } finally {
    running.delete(id);
    storing.delete(performed);
  }
}

// One script serves both, so that the engine is downloaded and kept once.
if (self.name === 'diagnostics') serveDiagnostics();
else self.onmessage = answer;
