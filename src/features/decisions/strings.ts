export const strings = {
  vote: 'Put to a vote…',
  setOptions: 'Set options…',
  options: 'Options: {options}',
  noOptions: 'No options: the agents rank each other’s answers',
};
