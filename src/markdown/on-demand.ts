import { OnDemand } from '../loading/index.js';

// Each brings a large library, and the text is readable without it.
export const highlighter = new OnDemand(() => import('./highlight.js'));
export const typesetter = new OnDemand(() => import('./math.js'));
