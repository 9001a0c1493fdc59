export const strings = {
  call: 'Talk to a person',
  takeOver: 'Take over',
  handBack: 'Hand back',
  agentsAnswer: 'The agents are answering.',
  agentsSilent: 'The agents are silent.',
  voteStopped: 'A colleague joined, which stopped the vote',
  discussionStopped: 'A colleague joined, which stopped the discussion',
  voteAgain: 'Put it to a vote again',
  lines: {
    called: 'A person has been called',
    'taken-over': 'A colleague joined',
    'handed-back': 'The agents are answering again',
  },
};
