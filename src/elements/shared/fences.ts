import { computed } from 'nanostores';
import { $extensions, type Extension } from '../../setup/index.js';

/** The elements for fenced code of all extensions, by language. */
export const $fences = computed($extensions, (extensions): Extension['fences'] =>
  Object.assign({}, ...extensions.map(({ fences }) => fences)),
);
