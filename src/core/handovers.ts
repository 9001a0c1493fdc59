/** How a conversation passes between the agents and a server's staff. */

export const HANDOVER_KINDS = ['called', 'taken-over', 'handed-back'] as const;

export interface Handover {
  kind: (typeof HANDOVER_KINDS)[number];
  /** It came before the message at this depth. */
  depth: number;
  /** ISO 8601. */
  at: string;
  /** Set on a takeover that stopped the agents at work. */
  interrupted?: boolean;
}

export function isTakenOver({ handovers }: { handovers?: readonly Handover[] }): boolean {
  return handovers?.at(-1)?.kind === 'taken-over';
}

/** The call that waits for a person, or the takeover that lasts. */
export function openHandover({ handovers }: { handovers?: readonly Handover[] }): Handover | undefined {
  const latest = handovers?.at(-1);
  return latest?.kind === 'handed-back' ? undefined : latest;
}

/** For a thread that is emptied or replaced, which neither ends a call nor brings the agents back. */
export function handoversAfresh(head: { handovers?: readonly Handover[] }, depth: number): Handover[] | undefined {
  const open = openHandover(head);
  return open && [{ ...open, depth }];
}
