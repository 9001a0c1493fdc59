export const strings = {
  details: 'Cost and health',
  aboutReply: 'Model and tokens',
  cost: 'Cost',
  health: 'Health',
  repeating: 'The agents are repeating themselves',
};
