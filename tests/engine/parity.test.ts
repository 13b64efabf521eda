import { openOps } from './helpers';
import { describeParity } from './parity';

await describeParity(await openOps());
