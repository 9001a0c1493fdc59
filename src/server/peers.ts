export function isMissingModule(error: unknown): boolean {
  return !!(error as { code?: string }).code?.endsWith('MODULE_NOT_FOUND');
}

/** Loads an optional peer. */
export async function peer<Code>(names: string, loading: Promise<Code>): Promise<Code> {
  try {
    return await loading;
  } catch (cause) {
    if (!isMissingModule(cause)) throw cause;
    throw new Error(`The roundtable server needs more packages. Install them with: npm install ${names}`, { cause });
  }
}

/** All that a server with no set-up needs, so that one command is enough. */
export const USUAL_PEERS = 'hono @hono/node-server libsql';
