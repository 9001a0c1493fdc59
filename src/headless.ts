/** The entry `agent-roundtable/store`. */
export { connectConversation, type ConnectOptions } from './setup/connect.js';
export * from './store/index.js';
