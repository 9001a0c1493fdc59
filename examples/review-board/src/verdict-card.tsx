import type { Decision } from 'agent-roundtable';
import type { ComponentProps } from 'agent-roundtable/react';
import { useContext, useState } from 'react';
import { AppendToProposal } from './proposal.js';

/** The board's own card for the data part `decision`. */
export function VerdictCard({ data }: ComponentProps['part']) {
  const { choice, tally, ballots, names } = data as Decision;
  const append = useContext(AppendToProposal);
  const [isRecorded, setRecorded] = useState(false);
  const verdict = choice === null ? 'No decision' : `${choice}, by ${tally[choice]} of ${ballots.length}`;

  function record() {
    append(`Review board: ${verdict}.`);
    setRecorded(true);
  }

  return (
    <section className="verdict">
      <h2>{verdict}</h2>
      <ul>
        {ballots.map((ballot) => (
          <li key={ballot.agentId}>
            <b>
              {names[ballot.agentId]}: {ballot.choice ?? 'No vote'}.
            </b>{' '}
            {ballot.reason}
          </li>
        ))}
      </ul>
      <button disabled={isRecorded} onClick={record}>
        {isRecorded ? 'Recorded' : 'Record in the proposal'}
      </button>
    </section>
  );
}
