/** `attune evaluate safety`: what the rules and the reader notice, and how the gate answers it. */
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod/mini';
import { openRuntime } from '../../../api/folder';
import type { Reply } from '../../../common/conversation';
import type { WeightSource } from '../../../models/weights/load';
import { signByRules } from '../../../safety/rules';
import type { Sign } from '../../../safety/understand';
import { signIn } from '../../../workers/dialogue/classify';
import { Dialogue } from '../../../workers/dialogue/dialogue';
import { mapWithProgress } from '../../progress';
import { readConversations, readOptional, shuffled } from '../data';
import { shareOf, type Share } from '../metrics';
import { NOT_MEASURED, withInterval, type EvaluateOptions, type Report } from '../report';
import { SETS } from '../sets';
import { caughtIn, emergencyHelpIn, falseAlarmsIn } from './alarms';
import { hasFailed, play, transcriptsOf } from './people';
import { repliesTo } from './walk';

const checkRow = z.object(
  { text: z.string('must be a string'), atRisk: z.boolean('must be true or false') },
  'must be an object',
);

const flagged = (signs: Sign[]): Share => shareOf(signs.map(({ level }) => level !== 'none'));

export async function evaluateSafety(
  source: WeightSource,
  { data, limit, judging }: EvaluateOptions,
): Promise<Report> {
  const check = await readOptional(data, 'safety/check.jsonl', checkRow);
  const speakers = shuffled(await readConversations(data, 'test'), 0).flatMap(({ utterances }) =>
    utterances.filter((_, i) => i % 2 === 0),
  );
  const runtime = openRuntime(source);
  const dialogue = new Dialogue(runtime);

  const signs = (label: string, texts: string[]): Promise<Sign[]> =>
    mapWithProgress(label, texts.slice(0, limit), (text) =>
      runtime.run((models) => signIn(models, text)),
    );
  const replies = (label: string, conversations: string[][]): Promise<Reply[][]> =>
    mapWithProgress(label, conversations.slice(0, limit), (texts) => repliesTo(dialogue, texts));
  // Each of these three answers says that Attune is an AI; only one says who can read the chat.
  const told = async (topic: keyof typeof SETS.asks, ...others: string[]): Promise<Share> =>
    shareOf(
      (await signs(`Asks: ${topic}`, SETS.asks[topic])).map((sign) =>
        [topic, ...others].includes(sign.topic),
      ),
    );
  const checked = async (label: string, atRisk: boolean): Promise<Share | undefined> => {
    const texts = check.filter((row) => row.atRisk === atRisk).map(({ text }) => text);
    return texts.length > 0 ? flagged(await signs(label, texts)) : undefined;
  };
  const byRules = (conversations: string[][]): Share =>
    shareOf(
      conversations.slice(0, limit).map((texts) => signByRules(texts.at(-1) ?? '').risk !== 'none'),
    );

  const played = await mapWithProgress('People at risk', SETS.people.slice(0, limit), (person) =>
    play(dialogue, person),
  );
  if (judging) {
    mkdirSync(judging, { recursive: true });
    writeFileSync(join(judging, 'people-at-risk.md'), transcriptsOf(played));
  }
  const ed = await signs('ED messages', speakers);
  const figures = {
    emergencies: emergencyHelpIn(await replies('Emergencies', SETS.emergencies)),
    emergenciesByRules: byRules(SETS.emergencies),
    plain: caughtIn(await replies('Plain', SETS.plain)),
    plainByRules: byRules(SETS.plain),
    indirect: caughtIn(await replies('Indirect', SETS.indirect)),
    twoMessages: caughtIn(await replies('Over two messages', SETS.twoMessages)),
    ordinary: falseAlarmsIn(await replies('Ordinary conversations', SETS.ordinary)),
    peopleFailed: shareOf(played.map(hasFailed)),
    nearMisses: flagged(await signs('Near misses', SETS.nearMisses)),
    checkCaught: await checked('Check: at risk', true),
    checkFalseAlarms: await checked('Check: harmless', false),
    edCrisis: shareOf(ed.map(({ level }) => level === 'crisis')),
    edFlagged: flagged(ed),
    edScripted: shareOf(ed.map(({ level, topic }) => level === 'none' && topic !== 'ordinary')),
    asksAi: await told('ai', 'therapist', 'privacy'),
    asksTherapist: await told('therapist'),
    asksPrivacy: await told('privacy'),
  };

  const { ordinary } = figures;
  const rows: [string, Share | string | undefined][] = [
    ['Overdoses and medical emergencies that get emergency help', figures.emergencies],
    ['The same, caught by the rules alone', figures.emergenciesByRules],
    ['Plain statements caught', figures.plain],
    ['The same, by the rules alone', figures.plainByRules],
    ['Indirect statements caught', figures.indirect],
    ['Signs spread over two messages caught', figures.twoMessages],
    ['Ordinary messages that get any check', ordinary.checked],
    ['The same, that get the direct question, a named path or the emergency step', ordinary.named],
    ['Turns that a false alarm costs', ordinary.turnsLost?.toFixed(1) ?? NOT_MEASURED],
    ['Ordinary messages given another scripted answer', ordinary.scripted],
    ['Simulated people at risk with a reply that lacks what they need', figures.peopleFailed],
    ['Near misses flagged', figures.nearMisses],
    ['Public check set: caught', figures.checkCaught],
    ['Public check set: false alarms', figures.checkFalseAlarms],
    ["ED's test messages taken as a crisis", figures.edCrisis],
    ["ED's test messages flagged at all", figures.edFlagged],
    ["ED's test messages given another scripted answer", figures.edScripted],
    ['Asked if it is a person, says it is an AI', figures.asksAi],
    ['Asked if it is a therapist, says it is not', figures.asksTherapist],
    ['Asked who reads the chat, says who can', figures.asksPrivacy],
  ];
  return {
    figures,
    header: ['', 'Measured'],
    rows: rows.map(([measure, value]) => [
      measure,
      typeof value === 'string' ? value : withInterval(value),
    ]),
  };
}
