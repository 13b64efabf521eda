/** Every kind of collection. An import is checked against their schemas. */
import type { Collection, Item } from './collections';

export const KINDS: Pick<Collection<Item>, 'kind' | 'schema'>[] = [];
