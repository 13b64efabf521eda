/** The reply scheduler, with every order of events that a person, a server and a second tab can make. */
// FUZZ_RUNS and FUZZ_SEED give a longer or a different search.
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Browser, flush, isRisky, kindOf } from './scheduler-world';

const isWriter = ({ kind }) => kind === 'writer';
const repliesIn = ({ stored }) => stored.map(({ reply }) => reply);

async function chat({ loaded = 3, isRemoteOn = false } = {}) {
  const browser = Object.assign(new Browser(), { isRemoteOn });
  const tab = browser.open();
  tab.load(loaded);
  const say = (content, skips) => (tab.send(content), browser.settle(skips));
  return { browser, tab, say };
}

/** A remote reply whose first words are on the screen. */
async function streaming() {
  const { browser, tab, say } = await chat({ isRemoteOn: true });
  await say('plain day', isWriter);
  await browser.advance();
  await browser.settle(isWriter);
  expect(tab.state.writing.text).toMatch(/plain day$/);
  return { browser, tab, say, shown: tab.state.writing.text };
}

describe('while the listener downloads', () => {
  test('the protocol and fixed wording are given, and the rest waits with its feeling read', async () => {
    const { browser, tab, say } = await chat({ loaded: 2 });
    for (const content of ['hint', 'plain day', 'question']) await say(content);
    expect(repliesIn(browser).map((reply) => reply?.source)).toEqual([
      'safety',
      undefined,
      'script',
    ]);
    expect(browser.stored[1].feelings.sad).toBe(1);
    tab.load(3);
    await browser.settle();
    expect(browser.stored[1].reply.source).toBe('local');
  });

  test('a remote model answers', async () => {
    const { browser, say } = await chat({ loaded: 2, isRemoteOn: true });
    await say('plain day');
    expect(repliesIn(browser)).toMatchObject([{ source: 'remote' }]);
  });
});

describe('the words of a remote reply are kept, and marked,', () => {
  test.each([
    ['over a reload', ({ browser, tab }) => ((tab.isClosed = true), browser.open().load(3))],
    [
      'on leaving the conversation',
      ({ browser, tab }) => (tab.switchTo('second'), browser.settle(isWriter)),
    ],
    ['when the stream is cut', ({ browser }) => browser.advance(0, true)],
    ['when a crisis ends it', ({ say }) => say('hint', isWriter)],
  ])('%s', async (_, interrupt) => {
    const scene = await streaming();
    await interrupt(scene);
    await scene.browser.settle();
    const reply = { content: scene.shown, source: 'remote', cutShort: true, interrupted: true };
    expect(scene.browser.stored[0].reply).toMatchObject(reply);
    expect(scene.browser.requests).toHaveLength(1);
  });

  test('but do not replace a whole earlier reply', async () => {
    const { browser, tab } = await streaming();
    await browser.settle();
    const [{ reply }] = browser.stored;
    expect(reply.interrupted).toBeUndefined();
    tab.answer(browser.stored[0]);
    await browser.settle(isWriter);
    await browser.advance();
    tab.stopReply();
    await browser.settle();
    expect(browser.stored[0].reply).toBe(reply);
  });
});

describe('a corrected feeling counts', () => {
  test('when it is made while the models load', async () => {
    const { browser, tab, say } = await chat();
    await say('plain day');
    tab.isClosed = true;
    const reloaded = browser.open();
    reloaded.correct(browser.stored[0], ['proud']);
    await browser.settle();
    reloaded.load(3);
    await browser.settle();
    expect(browser.stored[0].reply.content).toContain('[proud]');
  });

  test('when two are tapped at once', async () => {
    const { browser, tab, say } = await chat();
    await say('plain day');
    const [seen] = browser.stored;
    tab.correct(seen, ['proud']);
    tab.correct(seen, ['anxious']);
    await browser.settle();
    expect(browser.stored[0].reply.content).toContain('[proud,anxious]');
  });

  test('when it is made while the reply streams', async () => {
    const { browser, tab } = await streaming();
    tab.correct(browser.stored[0], ['proud']);
    await browser.settle();
    expect(browser.stored[0].reply.content).toContain('[proud] end');
  });
});

test('"Try again" turns the reply down, and a corrected feeling does not', async () => {
  const { browser, tab, say } = await chat();
  await say('plain day');
  const first = browser.stored[0];
  tab.answer(first);
  await browser.settle();
  tab.correct(browser.stored[0], ['devastated']);
  await browser.settle();
  expect(browser.unwanted).toEqual([undefined, first.reply.content, undefined]);
});

test('a double tap on "Try again" sends once', async () => {
  const { browser, tab, say } = await chat({ isRemoteOn: true });
  await say('plain day');
  for (const turn of [...browser.stored, ...browser.stored]) tab.answer(turn);
  await browser.settle();
  expect(browser.requests).toHaveLength(2);
});

const text = fc.constantFrom('plain', 'plain', 'plain', 'plain', 'question', 'hint', 'crisis');
const of = (type, weight, fields = {}) => ({
  weight,
  arbitrary: fc.record({ type: fc.constant(type), tab: fc.nat(1), pick: fc.nat(20), ...fields }),
});
const event = fc.oneof(
  of('advance', 40),
  of('send', 6, { text }),
  of('load', 6),
  of('cut', 2),
  of('stop', 2),
  of('edit', 2, { text }),
  of('retry', 2),
  of('correct', 2),
  of('remote', 1),
  of('switch', 1),
  of('reload', 1),
  of('crash', 1),
);

test('any order of events keeps the promises', async () => {
  const seen = { remote: 0, interrupted: 0, stopped: 0, covered: 0 };
  const events = fc.array(event, { minLength: 40, maxLength: 160, size: 'max' });
  const property = fc.asyncProperty(
    fc.boolean(),
    fc.nat(1),
    events,
    async (isRemoteOn, extraTabs, list) => {
      const browser = Object.assign(new Browser(), { isRemoteOn });
      const tabs = Array.from({ length: 1 + extraTabs }, () => browser.open());
      /** How many requests the person has asked for. */
      let asked = 0;

      /** Words are saved before they are shown, unless they are another try at a whole reply. */
      function watch(tab) {
        let hadWholeReply;
        tab.scheduler.store.subscribe(({ writing }, before) => {
          const replyIn = (turns) => turns.find(({ id }) => id === writing.turn).reply;
          if (writing && !before.writing)
            hadWholeReply = replyIn(tab.view.turns)?.content.endsWith('end');
          if (!writing?.text || writing.text === before.writing.text || hadWholeReply) return;
          if (replyIn(browser.stored)?.content !== writing.text)
            browser.wrongs.push('shown unsaved');
        });
        return tab;
      }
      tabs.forEach(watch);

      for (const [step, { type, pick, ...rest }] of list.entries()) {
        const slot = rest.tab % tabs.length;
        const tab = tabs[slot];
        const { turns, id } = tab.view;
        const [last, any] = [turns.at(-1), turns[pick % turns.length]];
        const content = `${rest.text} ${step}`;
        if (['send', 'edit', 'retry', 'correct'].includes(type)) asked++;
        if (type === 'advance' || type === 'cut') await browser.advance(pick, type === 'cut');
        if (type === 'send') tab.send(content);
        if (type === 'load') tab.load(Math.min(3, tab.loaded + 1 + (pick % 3)));
        if (type === 'stop') tab.stopReply();
        if (type === 'edit' && last) tab.edit(last, content);
        if (type === 'retry' && any) tab.answer(any, pick % 3 === 0);
        if (type === 'correct' && any) tab.correct(any, [pick % 2 ? 'proud' : 'lonely']);
        if (type === 'remote') browser.isRemoteOn = !browser.isRemoteOn;
        if (type === 'remote') for (const each of tabs) each.scheduler.update();
        if (type === 'switch') tab.switchTo(pick % 2 ? 'first' : 'second');
        if (type === 'crash') tab.crash();
        if (type === 'reload') tab.isClosed = true;
        if (type === 'reload') tabs[slot] = watch(browser.open(id));
        await flush();
      }

      // With no listener, and a writer that never gives another word, the gate still answers.
      for (const tab of tabs) tab.load(Math.max(2, tab.loaded));
      await browser.settle(isWriter);
      for (const turn of tabs.flatMap(({ view }) => view.turns)) {
        if (isRisky(turn)) expect(turn.reply?.source, turn.content).toBe('safety');
        if (kindOf(turn) === 'question') expect(turn.reply, turn.content).toBeDefined();
      }

      for (const tab of tabs) tab.load(3);
      await browser.settle();
      expect(browser.wrongs).toEqual([]);
      expect(browser.requests.length).toBeLessThanOrEqual(asked);
      for (const { state, view } of tabs) {
        expect([state.writing, state.isScreening]).toEqual([undefined, false]);
        const isStuck = ({ id, reply }) => !reply && state.due[id] === 'sent';
        expect(view.turns.filter(isStuck)).toEqual([]);
      }
      for (const { content, reply } of browser.stored) {
        if (['local', 'remote'].includes(reply?.source) && reply.content) {
          expect(reply.content, 'it answers the message as it now is').toContain(
            ` ${content} `.trimEnd(),
          );
          expect(reply.content.endsWith('end')).toBe(!reply.stopped && !reply.interrupted);
        }
        seen.remote += reply?.source === 'remote';
        seen.interrupted += reply?.interrupted === true;
        seen.stopped += reply?.stopped === true;
        seen.covered += reply?.source === 'safety' && !reply.content;
      }
    },
  );
  await fc.assert(property, {
    numRuns: Number(process.env.FUZZ_RUNS ?? 400),
    seed: Number(process.env.FUZZ_SEED ?? 1),
  });
  for (const [name, count] of Object.entries(seen)) expect(count, name).toBeGreaterThan(3);
});
