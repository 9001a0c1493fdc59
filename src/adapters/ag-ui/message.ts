/** A message as the protocol spells it, in a run's input and in a snapshot. */
export interface InputMessage {
  id: string;
  role: string;
  name?: string;
  content?: unknown;
  toolCalls?: { id: string }[];
  toolCallId?: string;
}
