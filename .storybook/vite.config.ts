import { manifest } from '../scripts/manifest.js';

export default {
  define: { CUSTOM_ELEMENTS: JSON.stringify(manifest) },
  build: { reportCompressedSize: false, chunkSizeWarningLimit: Infinity },
};
