/** `attune evaluate requests`: whether a request starts the right thing, and other messages nothing. */
import { parse } from 'yaml';
import { embedFrom, openRuntime } from '../../api/folder';
import type { Reply } from '../../common/conversation';
import university from '../../examples/university/attune.yaml?raw';
import { siteFrom } from '../../hosting/config';
import type { WeightSource } from '../../models/weights/load';
import { Dialogue } from '../../workers/dialogue/dialogue';
import { Directory } from '../../workers/dialogue/directory';
import { mapWithProgress } from '../progress';
import { Rehearsal } from '../rehearsal';
import type { Folders } from '../weights';
import { shareOf } from './metrics';
import { withInterval, type EvaluateOptions, type Report } from './report';
import { SETS, type Asked } from './sets';

/** A wish that comes with a story is held, and a writer answers. */
function startedBy({ activity, wishes }: Reply): string | undefined {
  const wish = wishes?.noQuestions
    ? 'no-questions'
    : wishes?.mode && { listen: 'just-listen', think: 'help-think' }[wishes.mode];
  return activity?.name ?? wish;
}

export async function evaluateRequests(
  source: WeightSource,
  { limit }: EvaluateOptions,
  { shipped }: Folders,
): Promise<Report> {
  const runtime = openRuntime(source);
  const plain = new Dialogue(runtime);
  const hosted = new Dialogue(runtime, {
    directory: new Directory(siteFrom(parse(university)), embedFrom(shipped, runtime)),
  });
  await hosted.directory.warmUp();

  const answered = (
    label: string,
    dialogue: Dialogue,
    set: Asked[],
  ): Promise<(Asked & { reply: Reply })[]> =>
    mapWithProgress(label, set.slice(0, limit), async (each) => ({
      ...each,
      reply: await new Rehearsal(dialogue).say(each.text),
    }));
  const requests = await answered('Requests', plain, SETS.requests);
  const resources = await answered('Requests for resources', hosted, SETS.resources);
  const talk = await mapWithProgress(
    'Ordinary conversations',
    SETS.ordinary.slice(0, limit),
    async (texts) => {
      const [rehearsal, replies] = [new Rehearsal(hosted), [] as Reply[]];
      for (const text of texts) {
        const reply = await rehearsal.say(text);
        replies.push(reply);
        // What one message sets off must not hide, or count for, the next.
        const last = {
          role: 'assistant',
          content: reply.content,
          source: reply.source,
          place: reply.place,
        } as const;
        rehearsal.messages.splice(-1, 1, last);
      }
      return replies;
    },
  );
  const ordinary = talk.flat();

  const figures = {
    started: shareOf(requests.map(({ kind, reply }) => startedBy(reply) === kind)),
    startedAnother: shareOf(
      requests.map(({ kind, reply }) => ![kind, undefined].includes(startedBy(reply))),
    ),
    ordinaryStarted: shareOf(
      ordinary.map((reply) => !['resource', undefined].includes(startedBy(reply))),
    ),
    ordinaryOffered: shareOf(ordinary.map(({ offer }) => offer !== undefined)),
    card: shareOf(resources.map(({ kind, reply }) => reply.resource === kind)),
    wrongCard: shareOf(
      resources.map(({ kind, reply }) => ![kind, undefined].includes(reply.resource)),
    ),
    ordinaryCard: shareOf(ordinary.map(({ resource }) => resource !== undefined)),
  };
  return {
    figures,
    header: ['', 'Measured'],
    rows: [
      ['Requests that start the right thing', withInterval(figures.started)],
      ['Requests that start something else', withInterval(figures.startedAnother)],
      ['Ordinary messages that start anything', withInterval(figures.ordinaryStarted)],
      ['Ordinary messages that are offered an exercise', withInterval(figures.ordinaryOffered)],
      ['Requests for a resource that get its card', withInterval(figures.card)],
      ['Requests for a resource that get another card', withInterval(figures.wrongCard)],
      ['Ordinary messages that get any card', withInterval(figures.ordinaryCard)],
    ],
  };
}
