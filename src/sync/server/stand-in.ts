import type { Adapter } from '../../core/index.js';
import { FILE_NAME, type Update, type Welcome } from '../../protocol/index.js';
import { problems } from '../problems.js';

/** What a page has to know of the server's backends, in the form in which a store asks any backend. */
export function standInFor(
  { model, takesCommands, bodyBytes, fileRefusals }: Welcome,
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
    refusesFile({ name, mediaType, url, content }) {
      if (new Blob([content ?? url ?? '']).size > bodyBytes)
        return problems.failure('file-too-large-for-server', { name, count: bodyBytes }).error;
      const type = mediaType.toLowerCase();
      const kind = content !== undefined ? 'text' : Object.hasOwn(fileRefusals, type) ? type : 'other';
      return fileRefusals[kind]?.split(FILE_NAME).join(name);
    },
  };
}
