export const strings = {
  summarise: 'Summarise…',
  summariseTitle: 'Summarise the discussion',
  summariser: 'Who writes the summary',
  summariseConfirm: 'Summarise',
  nothingSaid: 'Nothing has been said yet.',
  noAgents: 'Add an agent first.',
  summary: 'Summary',
  summaryBy: 'Summary by {name}',
};
