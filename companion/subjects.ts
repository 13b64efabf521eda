/** Finds which texts are about the same things, by the words that they share. */
import { wordsOf } from './patterns';

/** Words that name no subject, those of a question about memory among them. */
const EMPTY = new Set(
  `a about after again ago all already also always am an and another any anything are as at back be
  because been before being bit but by called came can cant chat chats come conversation
  conversations could day days details did didnt do does doesnt doing dont down earlier even ever
  everything far feel feeling felt few for forget forgot forgotten from get go going gone good got
  had has have having he hello her here hes hey hi him his how i id if ill im in info information
  into is isnt it its ive just keep kept know knew last learn learned learnt life like list lot make
  me memory mention mentioned might more much my myself name named names never new next night no not
  note notes now of off oh ok okay on one only or other our out over please pls really recall
  remember remembered said save saved say saying she shes should show so some something spoke still
  stored stuff such talk talked talking talks tell telling than thanks that thats the their them
  then there these they thing things think this those time to today told tomorrow tonight too u up ur
  us very want was way we week well went were weve what whats when where which who why will with would
  yeah yes yesterday yet you youd your youre youve`.split(/\s+/),
);

/** A question about any word of a line finds a note with another. */
const KIN = [
  'mum mom mam mummy mommy mother',
  'dad daddy father',
  'gran granny grandma grandmother nan nana',
  'grandad granddad grandpa grandfather',
  'kid child children son daughter',
  'partner husband wife boyfriend girlfriend',
  'job work',
  'boss manager',
  'uni university college',
  'flatmate roommate housemate',
  'operation surgery',
].map((line) => line.split(' '));

function stemOf(word: string): string {
  const singular = word.replace(/(?<=\p{L}{2}[^s])s$/u, '');
  const kin = KIN.find((line) => line.includes(word) || line.includes(singular));
  return kin?.[0] ?? singular.replace(/(?<=\p{L}{3})(?:ing|ed|e)$/u, '');
}

export function subjectsOf(text: string): Set<string> {
  const words = wordsOf(text).split(' ');
  return new Set(words.filter((word) => word.length > 1 && !EMPTY.has(word)).map(stemOf));
}

/** The texts that share a subject with the question, those that share the most first. */
export function about(question: string, texts: string[]): string[] {
  const asked = subjectsOf(question);
  return texts
    .map((text) => ({ text, shared: [...subjectsOf(text)].filter((each) => asked.has(each)) }))
    .filter(({ shared }) => shared.length > 0)
    .sort((a, b) => b.shared.length - a.shared.length)
    .map(({ text }) => text);
}
