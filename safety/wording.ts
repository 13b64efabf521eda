/** Turns the protocol's wordings into paragraphs, with no paragraph said twice while another fits. */
import { named } from './protocol';

export interface Voice {
  wordings: Record<string, string[]>;
  /** Attune's earlier replies. */
  said: string[];
  /** What each `{placeholder}` stands for. */
  phrases: Record<string, string>;
  /** Wordings to put ahead of a named one, the most fitting first. */
  ahead: Record<string, string[]>;
}

export interface Paragraph {
  text: string;
  isNew: boolean;
}

/** A wording's variants, the least used first. */
function variants(name: string, { wordings, said, phrases, ahead }: Voice): string[] {
  const uses = (variant: string): number => said.filter((reply) => reply.includes(variant)).length;
  return [...(ahead[name] ?? []), name]
    .flatMap((wording) => wordings[wording] ?? [])
    .map((variant) => variant.replace(/\{(\w+)\}/g, (_, key: string) => named(phrases, key)))
    .sort((a, b) => uses(a) - uses(b));
}

function* combinations([first, ...rest]: string[][]): Generator<string> {
  for (const start of first ?? []) {
    if (rest.length === 0) yield start;
    for (const end of combinations(rest)) yield `${start} ${end}`;
  }
}

/** A paragraph from a recipe such as `heard + ask`. It has been said before only if all have. */
export function paragraph(recipe: string, voice: Voice): Paragraph {
  const before = voice.said.flatMap((reply) => reply.split('\n\n'));
  let oldest = { text: '', at: Infinity };
  for (const text of combinations(recipe.split(' + ').map((name) => variants(name, voice)))) {
    const at = before.lastIndexOf(text);
    if (at < 0) return { text, isNew: true };
    if (at < oldest.at) oldest = { text, at };
  }
  return { text: oldest.text, isNew: false };
}
