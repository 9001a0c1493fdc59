// Test files share a process. Each still starts with the source not yet loaded, and with nothing stubbed.
import { afterAll, vi } from 'vitest';

afterAll(() => {
  vi.useRealTimers().restoreAllMocks().unstubAllGlobals().unstubAllEnvs().resetModules();
});
