/** The built app, as a visitor uses it: how soon it answers, and its longest task on the main thread. */
import { setTimeout as pause } from 'node:timers/promises';
import { range } from '../../common/arrays';
import { spreadOf, type Spread } from '../../workers/diagnostics/speed/spread';
import { turnNumber, TURNS_TO_FILL } from '../script';
import type { Stage, Visit } from '../stage';

interface TraceEvent {
  name: string;
  pid: number;
  tid: number;
  /** In microseconds. */
  dur?: number;
  args?: { name?: string };
}

const REPLIES = 3;
const PATIENCE_MS = 120_000;
/** Some 80 words a minute, which is quicker than most people type. */
const KEY_MS = 150;

/** Waits without the driver's locators, whose own work on the main thread would be in the trace. */
function untilReplies([count, patienceMs]: [number, number]): Promise<void> {
  return new Promise((resolve, reject) => {
    const look = (): void => {
      if (document.querySelectorAll('[data-role=assistant]').length >= count) resolve();
      else setTimeout(look, 50);
    };
    look();
    setTimeout(reject, patienceMs, new Error('The app did not reply.'));
  });
}

async function longestInReply({ page }: Visit, turn: number): Promise<number> {
  await page.locator('textarea').fill(turnNumber(turn)[0].content);
  await page.tracing.start({ categories: ['-*', 'disabled-by-default-devtools.timeline'] });
  await page.keyboard.press('Enter');
  await page.evaluate(untilReplies, [turn, PATIENCE_MS] satisfies [number, number]);
  await pause(500); // the reply is drawn and saved
  const trace = new TextDecoder().decode(await page.tracing.stop());
  const { traceEvents } = JSON.parse(trace) as { traceEvents: TraceEvent[] };

  const threadOf = ({ pid, tid }: TraceEvent): string => `${pid}.${tid}`;
  const main = new Set(
    traceEvents.filter(({ args }) => args?.name === 'CrRendererMain').map(threadOf),
  );
  const tasks = traceEvents.filter(
    (event) => event.name === 'RunTask' && main.has(threadOf(event)),
  );
  if (tasks.length === 0) throw new Error("The trace has none of the main thread's tasks.");
  return tasks.reduce((longest, { dur = 0 }) => Math.max(longest, dur), 0) / 1000;
}

/** Run in the page. It times from the next key to the first words of the reply with this number. */
function watchForFirstWords(count: number): { waitMs: Promise<number> } {
  const waitMs = new Promise<number>((resolve) => {
    let sentAt = NaN;
    addEventListener('keydown', ({ timeStamp }) => (sentAt = timeStamp), { once: true });
    const observer = new MutationObserver(() => {
      const isWhole = document.querySelectorAll('[data-role=assistant]').length >= count;
      if (!isWhole && !document.querySelector('.reply.writing')?.textContent) return;
      observer.disconnect();
      resolve(performance.now() - sentAt);
    });
    observer.observe(document.body, { childList: true, characterData: true, subtree: true });
  });
  return { waitMs };
}

/** Once memory is full, each message is typed at a person's pace, and sent straight after its last key. */
export function firstSentenceMs(stage: Stage, runs: number): Promise<Spread> {
  return stage.visit(
    async ({ page }) => {
      await page.waitForSelector('html[data-backend]', { timeout: PATIENCE_MS });
      const times: number[] = [];
      for (const turn of range(TURNS_TO_FILL + runs, 1)) {
        const isTimed = turn > TURNS_TO_FILL;
        await page.type('textarea', turnNumber(turn)[0].content, { delay: isTimed ? KEY_MS : 0 });
        const watch = await page.evaluateHandle(watchForFirstWords, turn);
        await page.keyboard.press('Enter');
        const ms = await watch.evaluate(({ waitMs }) => waitMs);
        if (Number.isNaN(ms)) throw new Error('A reply came before its message was sent.');
        if (isTimed) times.push(ms);
        await page.waitForSelector('[aria-label="Stop"]', { hidden: true, timeout: PATIENCE_MS });
      }
      if ((await page.$$('[data-role=assistant][data-source=safety]')).length > 0)
        throw new Error('The gate answered, where the listener was to be timed.');
      return spreadOf(times);
    },
    { path: '/' },
  );
}

/** Over the first replies of a first visit. */
export function longestTaskMs(stage: Stage): Promise<number> {
  return stage.visit(
    async (visit) => {
      await visit.page.waitForSelector('html[data-backend]', { timeout: PATIENCE_MS });
      let longest = 0;
      for (const turn of range(REPLIES, 1))
        longest = Math.max(longest, await longestInReply(visit, turn));
      return longest;
    },
    { path: '/' },
  );
}
