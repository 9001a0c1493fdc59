export type { Payer } from './allowances.js';
export { Gate } from './gate.js';
export { checkHost, checkOrigin, isLoopbackHost } from './hosts.js';
export { Slots } from './limits.js';
export { Listing } from './listing.js';
export {
  askerOf,
  conversationIdOf,
  identifyPerson,
  keyOf,
  knownIdOf,
  ownerOf,
  personIdOf,
  readConversationId,
  rightsOf,
  staffIdOf,
  type Person,
} from './people.js';
export { Space } from './space.js';
export { Spending, type Tab } from './spending.js';
export { visitorCookie } from './visitors.js';
