export function isMissingModule(error: unknown): boolean {
  return !!(error as { code?: string }).code?.endsWith('MODULE_NOT_FOUND');
}

/** For the `.catch()` of an optional peer's `import()`, which also tells a bundler that the peer may be missing. */
export function askToInstall(names: string): (cause: unknown) => never {
  return (cause) => {
    if (!isMissingModule(cause)) throw cause;
    throw new Error(`The roundtable server needs more packages. Install them with: npm install ${names}`, { cause });
  };
}

/** All that a server with no set-up needs, so that one command is enough. */
export const USUAL_PEERS = 'hono @hono/node-server libsql';
