import type { Space } from '../access/index.js';
import type { Config } from '../config/index.js';
import type { SqlStorage } from '../database/index.js';
import type { Telemetry } from '../operations/index.js';
import type { Backends } from './backends.js';
import type { Meter } from './metered-adapter.js';

/** What the rooms of one server share. */
export interface Services extends Meter, Telemetry {
  config: Config;
  backends: Backends;
  storage: SqlStorage;
  space: Space;
  onUnsaved(error: unknown): void;
}
