import { existsSync, mkdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const heldFolders = new Set<string>();

function isAlive(pid: number): boolean {
  try {
    return pid > 0 && process.kill(pid, 0);
  } catch (error) {
    return (error as { code?: string }).code === 'EPERM';
  }
}

/** Two PGlites on one folder would destroy it. Returns the function that frees the folder. */
export function lockFolder(dataDir: string): () => void {
  // A folder that was there may be the project's own.
  if (mkdirSync(dataDir, { recursive: true, mode: 0o700 })) writeFileSync(join(dataDir, '.gitignore'), '*\n');
  const file = join(realpathSync(dataDir), 'server.pid');
  try {
    writeFileSync(file, String(process.pid), { flag: 'wx' });
  } catch {
    const pid = Number(readFileSync(file, 'utf8'));
    // A restarted container gets the same process id again.
    if (pid === process.pid ? heldFolders.has(file) : isAlive(pid)) {
      const advice = `Stop it, or set DATABASE_URL to run several. If that is no such server, delete ${file}.`;
      throw new Error(`Another server, process ${pid}, is using ${dataDir}. ${advice}`);
    }
    writeFileSync(file, String(process.pid));
  }
  heldFolders.add(file);
  return () => {
    heldFolders.delete(file);
    rmSync(file, { force: true });
  };
}

/**
 * A first start that is cut short leaves half a database, which PGlite takes for a whole one and cannot open. So a new
 * one is made in another folder, and renamed once it is whole. Returns that folder, unless there is a database already.
 */
export function draftFolderFor(folder: string): string | undefined {
  const draft = `${folder}.unfinished`;
  rmSync(draft, { recursive: true, force: true });
  return existsSync(folder) ? undefined : draft;
}
