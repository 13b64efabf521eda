/** The reply to each request that is answered in one turn. */
import type { Message, Reply, Setting } from '../common/conversation';
import { howTheyHaveBeen, type JournalDay } from './month';
import { recapOf } from './recap';
import { remembered } from './remembered';
import { SCRIPT, startWords, THINGS_TO_DO } from './script';
import { paragraphs, wording, wordingFor } from './speak';

/** What the companion's answers must be true of. */
export interface Knowledge {
  /** They end with the message to answer. */
  messages: Message[];
  setting: Setting;
  notes?: string[] | undefined;
  month?: JournalDay[] | undefined;
  /** The names of the organisation's resources. */
  resources?: string[] | undefined;
  /** What the organisation calls Attune. */
  name?: string | undefined;
}

type Said = Pick<Reply, 'content' | 'choices'>;

function abilities({ setting, resources }: Knowledge): Said {
  const exercises = THINGS_TO_DO.map(({ title }) => title);
  const rest = ['abilities-wishes', 'abilities-notes', 'abilities-limits'];
  return {
    content: paragraphs(
      wording('abilities', { exercises }),
      wording('abilities-resources', { names: resources }),
      rest.map((name) => wordingFor(name, setting)).join(' '),
    ),
    choices: THINGS_TO_DO.map(({ start }) => start),
  };
}

export function answerTo(request: string, question: string, known: Knowledge): Said {
  const { messages, setting, notes = [], month, name = 'Attune' } = known;
  if (request === 'abilities') return abilities(known);
  if (request === 'recap') return { content: recapOf(messages) };
  if (request === 'remember') return remembered(question, messages, notes, setting);
  if (request === 'history') return { content: howTheyHaveBeen(question, month) };
  const menu = SCRIPT.menus[request];
  return {
    content: paragraphs(wordingFor(request, setting, { name })),
    ...(menu && { choices: startWords(menu) }),
  };
}
