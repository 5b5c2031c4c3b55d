// A read-only mount does not stop a connection, so on Linux the sockets that a command could see are covered one by one.
import { readFile, stat } from 'node:fs/promises';
import path from 'node:path';
import { allResolved } from '../folders';

/** The Unix sockets in the file system that a sandboxed command could reach. */
export async function reachableSockets(isInSight: (file: string) => boolean): Promise<string[]> {
  const table = await readFile('/proc/net/unix', 'utf8');
  const listed = table.match(/(?<=^(?:\S+ +){7})\/.*/gm) ?? [];
  const sockets = (await allResolved(listed.filter(isInSight))).filter(isInSight);
  // For any other user, a path that resolves is one that the sandbox can follow too.
  if (process.getuid?.() !== 0) return sockets;
  const isOpen = await Promise.all(sockets.map((socket) => isOpenToPlainRoot(path.dirname(socket))));
  return sockets.filter((_, at) => isOpen[at]);
}

/** In the sandbox root has no capabilities: another user's private folder is closed to it, and to bubblewrap. */
async function isOpenToPlainRoot(folder: string): Promise<boolean> {
  const stats = await stat(folder).catch(() => undefined);
  if (!stats) return false;
  const isMember = process.getgroups?.().includes(stats.gid);
  if (stats.uid !== 0 && (stats.mode & (isMember ? 0o010 : 0o001)) === 0) return false;
  return folder === '/' || isOpenToPlainRoot(path.dirname(folder));
}
