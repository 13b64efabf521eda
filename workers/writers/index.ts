/** Every writer, by kind. A new one is a file that implements `Writer`, and a line here. */
import { listenerWriter } from './listener/writer';
import { paperWriter } from './paper/writer';
import { remoteWriter } from './remote/writer';
import type { WriterDependencies, Writer } from './writer';

const WRITERS = {
  listener: listenerWriter,
  paper: paperWriter,
  remote: remoteWriter,
};

type Kind = keyof typeof WRITERS;
type SettingsOf<K extends Kind> = Parameters<ReturnType<(typeof WRITERS)[K]>['write']>[2];

/** Who is to write a reply, with its settings. It is plain data, so it can be sent to the worker. */
export type WriterChoice = { [K in Kind]: { kind: K } & SettingsOf<K> }[Kind];

export type Writers = Record<Kind, Writer<WriterChoice>>;

/** Making a writer loads nothing. Each keeps its own state, such as segment memory. */
export function makeWriters(dependencies: WriterDependencies): Writers {
  const made = Object.entries(WRITERS).map(([kind, make]) => [kind, make(dependencies)]);
  return Object.fromEntries(made) as Writers;
}
