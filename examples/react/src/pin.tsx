import type { ComponentProps } from 'agent-roundtable/react';
import { createContext, useContext, useState } from 'react';

export const Board = createContext('');

/** Under each reply. It has state of its own, and the app's context. */
export function Pin({ message }: ComponentProps['footer']) {
  const board = useContext(Board);
  const [isPinned, setPinned] = useState(false);
  return (
    <button className="pin" disabled={message.status === 'streaming'} onClick={() => setPinned(!isPinned)}>
      {isPinned ? 'Pinned' : 'Pin'} to {board}
    </button>
  );
}
