import { isPicture, type Adapter, type FilePart } from '../../core/index.js';
import { FILE_NAME, protocolProblems, type Update, type Welcome } from '../../protocol/index.js';

function bytesIn({ content, url = '', stored }: FilePart): number {
  if (content !== undefined) return new Blob([content]).size;
  const base64Length = url.length - url.indexOf(',') - 1 - url.slice(-2).replace(/[^=]/g, '').length;
  return stored?.bytes ?? Math.floor((base64Length * 3) / 4);
}

/** What a page has to know of the server's backends, in the form in which a store asks any backend. */
export function standInFor(
  { model, models, takesCommands, fileBytes, fileRefusals }: Welcome,
  getUpdate: () => Pick<Update, 'restrictions' | 'directedIds'> | undefined,
): Adapter {
  return {
    model,
    // The command itself goes through the authority.
    command: takesCommands ? async () => undefined : undefined,
    respond() {
      throw new Error('The server runs the turns of this conversation.');
    },
    directsTurnsOf: (agent) => !!getUpdate()?.directedIds.includes(agent.id),
    restrictions: () => getUpdate()?.restrictions ?? {},
    listModels: async () => [...models],
    maxFileBytes: fileBytes,
    refusesFile(file) {
      const { name, mediaType } = file;
      if (bytesIn(file) > fileBytes)
        return protocolProblems.failure('file-too-large', { name, megabytes: fileBytes / 1e6 }).error;
      const type = mediaType.toLowerCase();
      const kind = !isPicture(file) ? 'text' : Object.hasOwn(fileRefusals, type) ? type : 'other';
      return fileRefusals[kind]?.split(FILE_NAME).join(name);
    },
  };
}
