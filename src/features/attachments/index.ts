import { MAX_FILES } from '../../core/index.js';
import { pickFiles } from '../../elements/index.js';
import type { Extension, Panel } from '../../setup/index.js';
import { acceptDroppedFiles } from './dropping.js';
import { renderFiles } from './files.js';
import { attach } from './intake.js';
import { MAX_FILE_MEGABYTES } from './limits.js';
import { imagesAndText, reading } from './readers.js';
import { strings } from './strings.js';
import { styles } from './styles.js';
import { renderTray } from './tray.js';

/** Files that the person picks, drops or pastes, and files in messages. */
export const attachments: Extension = {
  name: 'attachments',
  styles,
  fileReaders: [imagesAndText],
  composerTools({ store, t }) {
    const { maxFileBytes = Infinity } = store.$settings.get().adapter ?? {};
    const description = t(strings.attachLimits, MAX_FILES, Math.min(MAX_FILE_MEGABYTES, maxFileBytes / 1e6));
    return store.$refusals.get().send ? [] : [{ label: t(strings.attach), description, run: pickAndAttach }];
  },
  views: {
    tray: renderTray,
    files: renderFiles,
    waiting: (panel, { message }) => message.files && panel.show('files', { parts: message.files }),
  },
  connect: acceptDroppedFiles,
};

/** No `accept`: it would hide text files whose endings the system does not know. */
async function pickAndAttach(panel: Panel): Promise<void> {
  // Fetched while the person chooses, so that a document then waits only for its library.
  void reading.load();
  const files = await pickFiles(panel, { multiple: true });
  attach(panel, files);
  if (files.length) panel.composer.focus();
}
