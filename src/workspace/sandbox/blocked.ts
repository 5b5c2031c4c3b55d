import { phrase, type Phrase } from '../../i18n/phrase';
import { isWithin } from '../folders';
import type { Policy } from './policy';

/** The cause of a failure stands near the end of the output. */
const SEARCHED_CHARS = 20_000;
const LONGEST_LINE_CHARS = 400;

const NO_NETWORK =
  /EAI_AGAIN|\bENOTFOUND\b|ENETUNREACH|network is unreachable|could ?n.t resolve host|failure in name resolution|nodename nor servname|UnknownHostException|dial tcp: lookup/i;
const NO_LISTENER = /ECONNREFUSED|connection refused|couldn.t connect to server|connect EPERM/i;
const READ_ONLY = /\bEROFS\b|read-only file system/i;
const NO_WRITING = /\bEROFS\b|read-only file system|\bEPERM\b|operation not permitted/i;
const NO_FILE = /\bENOENT\b|no such file|not found|cannot (find|open|connect)|\bEPERM\b|operation not permitted/i;
const MYSQL_SOCKET = /connect to local (\w+ )?server through socket/i;
/** The sandbox itself could not be built, so no command ran. */
const NEVER_STARTED = /^bwrap: (?!execvp)/;
const SOCKET = /docker daemon|docker\.sock|authentication agent|SSH_AUTH_SOCK/i;

/**
 * What the sandbox kept a failed command from, and how to allow it. The kernel does not report its refusals,
 * so but for the proxy's they are told from the command's own words.
 */
export function explainBlock(output: string, policy: Policy, refused: ReadonlySet<string>): Phrase | undefined {
  if (NEVER_STARTED.test(output)) return undefined;
  if (refused.size > 0) return hostBlocked([...refused].slice(0, 5).join(', '));
  const lines = output.slice(-SEARCHED_CHARS).split('\n');
  for (const line of lines.map((text) => text.slice(0, LONGEST_LINE_CHARS))) {
    const block = socketBlock(line) ?? databaseBlock(line) ?? networkBlock(line, policy) ?? fileBlock(line, policy);
    if (block) return block;
  }
  return undefined;
}

function socketBlock(line: string): Phrase | undefined {
  if (!SOCKET.test(line)) return undefined;
  return phrase(
    'The sandbox keeps Docker, ssh-agent and other Unix sockets out of reach. Start what the tests need beforehand, and list its host:port under "services" in reins.md.',
    '沙箱不允许访问 Docker、ssh-agent 等 Unix 套接字。请事先启动测试所需的服务，并把它的“主机:端口”写入 reins.md 的 "services"。',
  );
}

/** Their clients use a Unix socket unless they are given a host. */
function databaseBlock(line: string): Phrase | undefined {
  const port = /on socket ".*\.s\.PGSQL\.(\d+)"/.exec(line)?.[1] ?? (MYSQL_SOCKET.test(line) ? '3306' : undefined);
  if (!port) return undefined;
  return phrase(
    `The sandbox keeps the database's Unix socket out of reach. Add "localhost:${port}" to "services" in reins.md, and have the tests connect by TCP.`,
    `沙箱不允许访问数据库的 Unix 套接字。请把 "localhost:${port}" 加入 reins.md 的 "services"，并让测试通过 TCP 连接。`,
  );
}

function networkBlock(line: string, { network }: Policy): Phrase | undefined {
  if (network === 'open') return undefined;
  if (NO_NETWORK.test(line))
    return hostBlocked(/(?:EAI_AGAIN|ENOTFOUND|host:?|lookup|Exception:) ([\w-]+\.[\w.-]+)/.exec(line)?.[1]);
  const port = NO_LISTENER.test(line) && /(?:(?:localhost|127\.0\.0\.1|::1\]?):|port[ =])(\d+)/.exec(line)?.[1];
  if (!port || network.services.some((service) => service.port === Number(port))) return undefined;
  return phrase(
    `Nothing listens at port ${port} inside the sandbox. If that is a service of this machine, add "localhost:${port}" to "services" in reins.md.`,
    `沙箱里没有程序监听端口 ${port}。如果它是本机上的服务，请把 "localhost:${port}" 加入 reins.md 的 "services"。`,
  );
}

function hostBlocked(host: string | undefined): Phrase {
  return phrase(
    `The sandbox blocked the network${host ? ` (${host})` : ''}. In reins.md, fetch dependencies in "setup", or add the host to "hosts".`,
    `沙箱拦截了网络访问${host ? `（${host}）` : ''}。请在 reins.md 的 "setup" 里下载依赖，或把该主机加入 "hosts"。`,
  );
}

function fileBlock(line: string, { hidden, readable, writable, temp }: Policy): Phrase | undefined {
  const file = /(?<![\w./:])\/[^\s'"`‘’:,)]+/.exec(line)?.[0];
  const isIn = (places: readonly string[]): boolean => places.some((place) => file && isWithin(place, file));
  if (!file) return undefined;
  // Compared in the line, since a path with a space in it is longer than `file`.
  const isOwn = [...writable, temp, '/run/reins'].some((own) => line.startsWith(own, line.indexOf(file)));
  if (isOwn && !file.includes('/../')) return READ_ONLY.test(line) ? cacheBlocked() : undefined;
  if (NO_WRITING.test(line) && file.endsWith('.lock') && /unable to create/i.test(line)) {
    return phrase(
      'Git is read-only in the sandbox. Edit the files, and Reins commits them.',
      '沙箱里的 git 是只读的。直接修改文件即可，Reins 会负责提交。',
    );
  }
  // A file that is missing from /tmp is most likely the command's own.
  const isHidden = isIn(hidden.filter((place) => place !== '/tmp')) && !isIn(readable);
  if (isHidden && NO_FILE.test(line)) {
    return phrase(
      `The sandbox hides ${file}. List an ignored file of the project under "copy" in reins.md, and put a program's folder on PATH.`,
      `沙箱隐藏了 ${file}。项目里被 git 忽略的文件请写入 reins.md 的 "copy"；程序所在的文件夹请加入 PATH。`,
    );
  }
  if (!NO_WRITING.test(line)) return undefined;
  return phrase(
    `The sandbox blocked a write to ${file}. Write in the worktree or in $TMPDIR; "setup" must install into the worktree, such as in a .venv.`,
    `沙箱拦截了对 ${file} 的写入。请写到工作树或 $TMPDIR 里；"setup" 必须把依赖装进工作树，例如 .venv。`,
  );
}

/** The only read-only places among a command's own are those that its home links to. */
function cacheBlocked(): Phrase {
  return phrase(
    'Toolchains and package caches are read-only in the sandbox. Fetch dependencies with "setup" in reins.md.',
    '沙箱里的工具链和软件包缓存是只读的。请用 reins.md 的 "setup" 下载依赖。',
  );
}
