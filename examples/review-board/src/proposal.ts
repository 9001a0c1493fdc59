import { createContext } from 'react';

export const FIRST_DRAFT = `Proposal: ship the new checkout on Friday

The new checkout takes one page in place of three. In a trial with 5% of customers, 12% more orders were completed.

It moves saved cards to a new table. A flag turns the page off, but does not undo that move.

The spring campaign starts on Monday. Nobody is on call this weekend.`;

/** Lets a component in the thread write into the open document. */
export const AppendToProposal = createContext<(paragraph: string) => void>(() => undefined);
