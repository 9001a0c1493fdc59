// Writes the app's page, as a server renders it, and builds it with React's development checks.
import { writeFileSync } from 'node:fs';
import { renderToString } from 'react-dom/server';
import { build } from 'vite';
import { app } from './app.js';

const script = '<script type="module" src="/client.js"></script>';
writeFileSync('index.html', `<!doctype html><main>${renderToString(app)}</main>${script}`);
await build({ define: { 'process.env.NODE_ENV': '"development"' }, build: { minify: false } });
