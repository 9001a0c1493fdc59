import { OnDemand } from '../../loading/index.js';

export const markdown = new OnDemand(() => import('../../markdown/index.js'));
