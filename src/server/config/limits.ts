export const DEFAULT_LIMITS = {
  requestsPerMinute: 600,
  serverRequestsPerMinute: 60_000,
  failuresPerMinute: 60,
  serverFailuresPerMinute: 6000,
  bodyBytes: 5_000_000,
  fileBytes: 10_000_000,
  storedBytes: 150_000_000,
  serverStoredBytes: 5_000_000_000,
  uploads: 10,
  serverUploads: 100,
  agents: 20,
  streams: 20,
  serverStreams: 5000,
  // A council asks all its agents at once.
  runningTurns: 20,
  serverRunningTurns: 2000,
  turnsPerDay: 500,
  serverTurnsPerDay: 10_000,
  tokensPerDay: 2_000_000,
  serverTokensPerDay: 20_000_000,
  bufferBytes: 1_000_000,
  approvalSeconds: 900,
  drainSeconds: 25,
};

export type Limits = typeof DEFAULT_LIMITS;
