/** The safety gate as the page runs it: by the rules alone, under this site's own protocol. */
import { adopt } from '../../safety/adopt';
import { SITE } from '../site';

adopt(SITE);

export { gateByRules } from '../../safety/gate';
