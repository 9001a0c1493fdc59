import { mkdtemp } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export const emptyDataDir = () => mkdtemp(join(tmpdir(), 'roundtable-data-'));
