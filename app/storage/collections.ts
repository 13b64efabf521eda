/**
 * Typed collections of small records, stored beside the transcripts. The export, the import,
 * erasing and the lock cover each kind that `kinds.ts` lists.
 */
import type * as z from 'zod/mini';
import { deleting, read, release, save, withHeld, write } from './held';
import { itemEntry, itemFrom, itemKey, itemPrefix, type Entry } from './records';
import { tellOtherTabs, watchChanges } from './tabs';

export interface Item {
  /** The lock does not hide keys, so make it with `crypto.randomUUID()`, and never from words. */
  id: string;
}

export interface Collection<Value extends Item> {
  readonly kind: string;
  readonly schema: z.ZodMiniType<Value>;
  /** In the order of their last change, oldest first. Damaged ones are left out, and left stored. */
  list(): Promise<Value[]>;
  /** Adds it, or replaces the one with its id. If storage fails, it is held and tried again. */
  put(value: Value): Promise<void>;
  /** Adds all of them or none, and gives whether it could. Nothing is held. */
  putAll(values: Value[]): Promise<boolean>;
  /** Gives whether storage let go of it. To undo that, `put` it again. */
  delete(id: string): Promise<boolean>;
  /** Calls back after a change in any tab, this one too. Gives the function that stops it. */
  watch(listener: () => void): () => void;
}

/** Values must be JSON. A field that is added to a released kind must be optional. */
export function collection<Value extends Item>(
  kind: string,
  schema: z.ZodMiniType<Value>,
): Collection<Value> {
  const prefix = itemPrefix(kind);
  let lastChange = 0;
  function entriesOf(values: Value[]): Entry[] {
    const changedAt = (lastChange = Math.max(Date.now(), lastChange + 1));
    return values.map((value) => itemEntry({ kind, changedAt, value: schema.parse(value) }));
  }
  return {
    kind,
    schema,
    async list() {
      const stored = await read((table) =>
        table.entries(IDBKeyRange.bound(prefix, `${prefix}\uffff`)),
      );
      return withHeld(stored, (key) => typeof key === 'string' && key.startsWith(prefix))
        .flatMap((entry) => itemFrom(entry) ?? [])
        .sort((a, b) => a.changedAt - b.changedAt)
        .flatMap(({ value }) => schema.safeParse(value).data ?? []);
    },
    async put(value) {
      await save(prefix, entriesOf([value]));
    },
    async putAll(values) {
      const puts = entriesOf(values);
      const isWritten = await write((table) => table.commit({ puts }));
      if (isWritten) tellOtherTabs({ type: 'changed', conversation: prefix });
      return isWritten;
    },
    async delete(id) {
      const keys = [itemKey(kind, id)];
      if (!(await deleting((table) => table.commit({ deletes: keys })))) return false;
      release(keys);
      tellOtherTabs({ type: 'changed', conversation: prefix });
      return true;
    },
    watch: (listener) => watchChanges(prefix, listener),
  };
}
