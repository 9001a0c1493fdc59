import { normalizePath } from 'vite';

/**
 * What is mostly wanted together shares a late file of the module build. Each file lists the starts of paths in src/,
 * and packages. A module that none lists goes with the `import()` that needs it. Firefox cannot try again for
 * a file that another imports, so those that most pages need import only the entry.
 */
const LATE_FILES = {
  // Searching a thread, the list or documents goes by the text that Markdown shows.
  markdown: ['markdown/(?!highlight|math)', 'elements/text-search/', 'core/fold', 'marked', 'character-entities-html4'],
  storing: [
    'setup/storing',
    'core/(repair|schema|storage|reply-delta)',
    'core/files/(keeping-apart|stored-results)',
    'storage/',
    'sync/(?!server)',
    'idb',
    'valibot',
  ],
  // What all requests share, with OpenAI's format, which most pages speak.
  backend: ['http/', 'eventsource-parser', 'adapters/(kit|openai)/', 'core/prompts/chat-history'],
  'more-backends': ['adapters/(ai-sdk|anthropic|openai-responses|quorum)/'],
  // A form's answer is checked like a tool's arguments.
  schemas: ['store/schema-check/', 'features/forms/', '@cfworker/json-schema'],
  decisions: ['store/deciding/', 'features/decisions/'],
  files: ['features/attachments/', 'documents/(reading/|pauses)', 'fflate'],
  // What a click or a key opens in the full view.
  controls: ['features/(agent-editing|briefing|details|mentions|staff)/'],
  search: ['features/search/'],
  list: ['elements/conversation-list/', 'setup/server-shelf'],
  launcher: ['features/launcher/', 'elements/shared/approval-watch'],
  speech: ['features/speech/'],
};

function lateGroup([name, sources]) {
  const listed = new RegExp(`^(${sources.join('|')})`);
  return { name, test: (id) => listed.test(normalizePath(id).replace(/^.*\/node_modules\/|^.*\/src\//, '')) };
}

/** Rolldown's groups. The first keeps all that an empty widget needs in the entry, also what late files share with it. */
export const fileGroups = [{ name: 'index', tags: ['$initial'] }, ...Object.entries(LATE_FILES).map(lateGroup)];

/**
 * A Vite plugin. A file that holds the targets of several `import()`s needs Rolldown's helper for namespace objects,
 * which gets a file of 200 bytes to itself unless the entry needs it too. This gives the entry such an object.
 */
export function helperInEntry() {
  return {
    name: 'helper-in-entry',
    applyToEnvironment: ({ config }) => !!config.build.rolldownOptions.output?.codeSplitting,
    transform: {
      filter: { id: { include: /\/src\/index\.ts$/, exclude: /node_modules/ } },
      handler: (code) => ({ code: `${code}\nexport * as __ from './loading/index.js';`, map: null }),
    },
  };
}
