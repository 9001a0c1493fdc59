import { OnDemand } from '../../loading/index.js';

/** Checks a value against a JSON schema. */
export const schemaCheck = new OnDemand(() => import('../schema-check/index.js'));
