// Any file server would do. Run `npm run build`, then `node examples/article/server.js`.
import { serveExample } from '../serve-example.js';

await serveExample(import.meta.url, {});
