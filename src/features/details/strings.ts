export const strings = {
  details: 'Cost and health',
  cost: 'Cost',
  unknown: '—',
  health: 'Health',
  localHealth: 'Health (local)',
  localHealthHint: 'Measured on this page: it falls when the agents repeat themselves.',
};
