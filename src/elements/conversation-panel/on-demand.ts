import { OnDemand } from '../../loading/index.js';

export const markdown = new OnDemand(() => import('../../markdown/index.js'));
export const extras = new OnDemand(() => import('./lazy/extras.js'));
export const richParts = new OnDemand(() => import('./lazy/rich-parts.js'));
export const remarks = new OnDemand(() => import('./lazy/remarks.js'));
export const welcome = new OnDemand(() => import('./lazy/welcome.js'));
