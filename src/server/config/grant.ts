/** Who a person is and what they may do. What is left out is not allowed. */
export interface Grant {
  /** Without one, the person is a visitor, to whom the server gives an identity. */
  id?: string;
  name?: string;
  /** JSON for tools and instructions, as `person.data`. No client is sent it. */
  data?: unknown;
  read?: boolean;
  /** Send, ask for turns, stop them, and change their own messages. */
  speak?: boolean;
  /** Change the agents, the mode and what others wrote; clear and delete the conversation. */
  manage?: boolean;
  /** Edit agents' replies and import a conversation, both of which put words into others' mouths. */
  rewrite?: boolean;
  /** List and open everyone's conversations, though no whispers, and take them over from the agents. */
  staff?: boolean;
  /** For the person's list: which of these ids they may read. Without it, the hook is asked about each. */
  readable?(conversationIds: string[]): readonly string[] | Promise<readonly string[]>;
}

/** `true` admits the person as a visitor. `conversationId` is absent when they ask for their list. */
export type Authorize = (
  request: Request,
  conversationId: string | undefined,
) => Grant | boolean | null | undefined | Promise<Grant | boolean | null | undefined>;
