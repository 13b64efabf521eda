/** Every kind of collection. An import is checked against their schemas. */
import { storedCheckIns } from '../journal/check-ins';
import { storedNotes } from '../notes/stored';
import type { Collection, Item } from './collections';

export const KINDS: Pick<Collection<Item>, 'kind' | 'schema'>[] = [storedNotes, storedCheckIns];
