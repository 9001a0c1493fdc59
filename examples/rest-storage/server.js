// npm run build && node examples/rest-storage/server.js
import { fileURLToPath } from 'node:url';
import express from 'express';
import { storageService } from './service.js';

const folder = (path) => express.static(fileURLToPath(new URL(path, import.meta.url)));

const server = express()
  .use('/api', storageService())
  .use('/dist', folder('../../dist'))
  .use(folder('.'))
  .listen(Number(process.env.PORT ?? 3000), '127.0.0.1', (error) => {
    if (error) throw error;
    console.log(`http://127.0.0.1:${server.address().port}`);
  });
