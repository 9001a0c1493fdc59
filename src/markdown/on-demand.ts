import { OnDemand } from '../loading/index.js';

// The text is readable without any of these.
export const highlighter = new OnDemand(() => import('./highlight.js'));
export const typesetter = new OnDemand(() => import('./math.js'));
export const images = new OnDemand(() => import('./image.js'));
export const entityTable = new OnDemand(() => import('./entities.js'));
export const copier = new OnDemand(() => import('./copy.js'));
