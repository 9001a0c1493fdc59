import { mkdirSync, writeFileSync } from 'node:fs';
import { manifest } from './manifest.js';

const DIST = new URL('../dist/', import.meta.url);

mkdirSync(DIST, { recursive: true });
writeFileSync(new URL('custom-elements.json', DIST), JSON.stringify(manifest));
