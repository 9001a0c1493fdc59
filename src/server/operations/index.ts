export { Activity, type RequestEnd, type Telemetry } from './activity.js';
export { reporterFor, type ServerEvent } from './events.js';
export { healthOf, healthResponse, isHealthCheck } from './health.js';
export { loadTracing } from './tracing.js';
