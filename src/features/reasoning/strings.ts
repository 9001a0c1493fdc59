export const strings = {
  reasoning: 'Reasoning',
  reasoningNow: 'Thinking…',
  reasonedFor: 'Thought for {seconds} s',
};
