/** The same turn on wllama, which is llama.cpp's WebAssembly build. It starts workers of its own. */
import { Wllama } from '@wllama/wllama';
import wasm from '@wllama/wllama/esm/wasm/wllama.wasm?url';
import { at } from '../../common/arrays';
import { timed } from '../../workers/diagnostics/speed/spread';
import { MESSAGE_TOKENS, TURN } from '../../workers/diagnostics/speed/turn';
import { GGUF_PATH } from '../script';
import type { Opening, Runner } from '../workers/runner';

/** Its attention is tried in each of these ways, and the quickest is kept. */
const SETTINGS = [
  { flash_attn: false },
  { flash_attn: true },
  { flash_attn: true, cache_type_k: 'q8_0', cache_type_v: 'q8_0' },
  { flash_attn: false, cache_type_k: 'f32', cache_type_v: 'f32' },
] as const;
export type Settings = (typeof SETTINGS)[number];

/** Each is one token. Which they are makes no difference to the time. */
const WORDS = [' the', ' and'];

export class WllamaRunner implements Omit<Runner, 'segmentMs'> {
  private readonly wllama = new Wllama({ default: wasm }, { suppressNativeLog: true });
  private memory = '';
  private turns = 0;

  constructor(
    private readonly memoryTokens: number,
    private readonly settings: Settings,
  ) {
    // Otherwise some browsers would fetch another build from a third party.
    this.wllama.setCompat(null);
  }

  async start(opening: Opening): Promise<void> {
    await this.load(opening);
    await this.turn();
  }

  async open(opening: Opening): Promise<void> {
    await this.load(opening);
    this.memory = ' of'.repeat(this.memoryTokens);
    await this.turn();
  }

  turnMs(): Promise<number> {
    return timed(() => this.turn());
  }

  async stepMs(): Promise<number> {
    return (await this.turn()).writingMs / TURN.maxTokens;
  }

  close(): Promise<void> {
    return this.wllama.exit();
  }

  private load({ backend, threads }: Opening): Promise<void> {
    return this.wllama.loadModelFromUrl(new URL(GGUF_PATH, location.href).href, {
      ...this.settings,
      n_ctx: this.memoryTokens + 2 * (MESSAGE_TOKENS + TURN.maxTokens),
      n_parallel: 1,
      n_threads: threads,
      n_gpu_layers: backend === 'webgpu' ? 999 : 0,
      warmup: false,
    });
  }

  /** The memory stays in its cache, so a turn encodes only the message, and is spared any sliding. */
  private async turn(): Promise<{ writingMs: number }> {
    const message = at(WORDS, ++this.turns % WORDS.length).repeat(MESSAGE_TOKENS);
    const { timings } = await this.wllama.createCompletion({
      prompt: this.memory + message,
      max_tokens: TURN.maxTokens,
      ignore_eos: true,
      temperature: TURN.temperature,
      min_p: TURN.minP,
    });
    const encoded = MESSAGE_TOKENS + (this.turns === 1 && this.memory ? this.memoryTokens : 0);
    if (timings?.prompt_n !== encoded || timings.predicted_n !== TURN.maxTokens)
      throw new Error(`wllama did other work than a turn's: ${JSON.stringify(timings)}`);
    return { writingMs: timings.predicted_ms };
  }
}

export async function bestSettings(memoryTokens: number, opening: Opening): Promise<Settings> {
  let best = { settings: SETTINGS[0] as Settings, ms: Infinity };
  for (const settings of SETTINGS) {
    const runner = new WllamaRunner(memoryTokens, settings);
    await runner.open(opening);
    const ms = Math.min(await runner.turnMs(), await runner.turnMs());
    await runner.close();
    if (ms < best.ms) best = { settings, ms };
  }
  return best.settings;
}
