import { OnDemand } from '../../loading/index.js';

/** Checks a value against a JSON schema. */
export const argumentCheck = new OnDemand(() => import('../argument-check/index.js'));
