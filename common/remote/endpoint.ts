/** An OpenAI-compatible server, as a person names it. This file needs no SDK, so the page has it too. */
import { InputError } from '../errors';

export const PROMPTS = ['attune', 'a', 'b', 'c'] as const;
export type Prompt = (typeof PROMPTS)[number];

export const PRESETS = {
  OpenAI: 'https://api.openai.com/v1',
  Ollama: 'http://localhost:11434/v1',
  'LM Studio': 'http://localhost:1234/v1',
  'llama.cpp': 'http://localhost:8080/v1',
};

export const DEFAULT_PATIENCE_SECONDS = 60;
/** Node's `fetch` gives up by itself at 300. */
export const MAX_PATIENCE_SECONDS = 290;
/** The most of a conversation that one request carries: about 3,000 tokens. */
export const BUDGET_CHARACTERS = 12_000;
/** The most of a person's notes that it carries besides. */
export const NOTES_CHARACTERS = 2000;

export interface Endpoint {
  /** As `baseUrlOf` gives it. */
  baseUrl: string;
  key?: string | undefined;
  /** How long the server may send nothing before it counts as stalled. */
  patienceSeconds?: number | undefined;
  /** Where it was set up, so that a failure's advice is something that its reader can do. */
  setUpIn?: 'settings' | 'widget' | 'command' | undefined;
}

export interface Remote extends Endpoint {
  model: string;
  prompt: Prompt;
  /** Whether the person has agreed that their notes go too. */
  sharesNotes?: boolean | undefined;
}

export interface ChatMessage {
  role: 'system' | 'user' | 'assistant';
  content: string;
}

/** A request as it left, less the key, which travels in a header. */
export interface Sent {
  url: string;
  body: { model: string; messages: ChatMessage[]; stream: true };
  prompt: Prompt;
  /** The earlier messages that the budget had no room for. */
  omitted: number;
}

/** The address is shown, stored and exported, so it may not have room for a secret. */
export function baseUrlOf(text: string): string {
  const url = URL.canParse(text.trim()) ? new URL(text.trim()) : undefined;
  if (!url || !['http:', 'https:'].includes(url.protocol)) {
    throw new InputError(`The address must start with https:// or http://, as ${PRESETS.OpenAI}.`);
  }
  if (url.username || url.password || url.search || url.hash) {
    throw new InputError('The address may have no password, "?" or "#". Give a key on its own.');
  }
  return url.origin + url.pathname.replace(/\/+$/, '').replace(/\/chat\/completions$/, '');
}

/** Gives nothing for a blank key. */
export function keyOf(text: string | undefined): string | undefined {
  const key = text?.trim().replace(/^Bearer\s+/i, '');
  if (!key) return undefined;
  if (/^[!-~]+$/.test(key)) return key;
  throw new InputError('The key has a space or a character that no key has. Copy it again.');
}

export const hostOf = (url: string): string => new URL(url).host;

/** The environment variable with a server's key. Many set OpenAI's for good, so it goes nowhere else. */
export function keyVariableFor(baseUrl: string): string {
  const isOpenAi = /^https:\/\/(?:\w+\.)?api\.openai\.com$/.test(new URL(baseUrl).origin);
  return isOpenAi ? 'OPENAI_API_KEY' : 'ATTUNE_API_KEY';
}

export function isLoopback(url: string): boolean {
  return /^(?:localhost|127(?:\.\d+){3}|\[::1\])$/.test(new URL(url).hostname);
}
