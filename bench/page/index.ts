/** What the program under Node can ask of the benchmark's page. */
import { perform, type Call } from '../calls';
import { cachedStart, peerFor, turns } from './turns';
import { Conversation, resume } from './conversation';
import { limit } from './limit';
import { withWorkers } from './workers';

const conversation = new Conversation('in-browser');

const api = {
  peerFor,
  turns,
  cachedStart,
  limit,
  resume,
  whyNoGpu: (allowSoftware: boolean) =>
    withWorkers((start) => start('attune').whyNoGpu(allowSoftware)),
  gpuWork: () => withWorkers((start) => start('attune').gpuWork()),
  load: () => conversation.load(),
  pass: (first: number, count: number) => conversation.pass(first, count),
  answerMs: (turn: number) => conversation.answerMs(turn),
};

export type PageApi = typeof api;

declare global {
  interface Window {
    bench: (call: Call) => unknown;
  }
}

window.bench = (call) => perform(api, call);
