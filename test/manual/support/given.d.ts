// What a snippet may use without declaring it: the reader's own values, and what an earlier snippet made.
declare const store: import('agent-roundtable').ConversationStore;
declare const roundtable: import('agent-roundtable').AgentRoundtable;
declare const agents: import('agent-roundtable').AgentInput[];
declare const adapter: import('agent-roundtable').Adapter;
declare const storage: import('agent-roundtable/storage').ConversationStorage;
declare const config: import('agent-roundtable/server').ServerOptions;
declare const authorize: import('agent-roundtable/server').Authorize;
declare const app: import('express').Express;
declare const user: { id: string; name: string; staff?: boolean };
declare function userOf(request: Request): Promise<typeof user | undefined>;
declare function invoicesOf(customerId: string | undefined): Promise<unknown[]>;
declare function roleIn(conversationId: string, person: typeof user): Promise<string | undefined>;
declare function idsOpenTo(person: typeof user, ids: readonly string[]): Promise<string[]>;
declare function test(name: string, run: () => unknown): void;
// eslint-disable-next-line no-var -- Only a var is a property of globalThis.
declare var roundtableServer: import('agent-roundtable/server').RoundtableServer | undefined;
