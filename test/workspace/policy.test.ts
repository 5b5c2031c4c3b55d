import { isAllowed } from '../../src/workspace/sandbox/addresses';
import { explainBlock } from '../../src/workspace/sandbox/blocked';
import { withoutCredentials } from '../../src/workspace/sandbox/credentials';
import { installCommand } from '../../src/workspace/sandbox/install';
import { listeningPorts, profileOf } from '../../src/workspace/sandbox/seatbelt';

const TREE = '/Users/me/Library/Application Support/reins/1/tree';
const POLICY = {
  hidden: ['/Users', '/Users/me/say "hi"'],
  readable: ['/Users/me/.nvm', `${TREE}/.git`],
  writable: [TREE],
  standIns: [],
  temp: `${TREE}-temp`,
  network: { services: [{ host: 'localhost', port: 5432 }], hosts: [] },
};

test.each([
  ['example.com', 443, true],
  ['example.com', 22, false],
  ['sub.example.com', 443, false],
  ['badexample.com', 443, false],
  ['a.b.example.org', 80, true],
  ['badexample.org', 80, false],
  ['example.net', 8443, true],
  ['example.net', 443, false],
])('the list of hosts judges %s:%d', (host, port, allowed) => {
  expect(isAllowed({ host, port }, ['https://Example.com/', '*.example.org', 'example.net:8443'])).toBe(allowed);
});

test.each([
  ['Error: getaddrinfo EAI_AGAIN api.example.com', 'network (api.example.com)'],
  ['curl: (6) Could not resolve host: example.com', 'network (example.com)'],
  ['socket.gaierror: [Errno -3] Temporary failure in name resolution', 'blocked the network.'],
  ['dial tcp 127.0.0.1:6379: connect: connection refused', '"localhost:6379"'],
  ['Cannot connect to the Docker daemon at unix:///var/run/docker.sock.', 'Unix sockets'],
  ['connection to server on socket "/var/run/postgresql/.s.PGSQL.5433" failed: No such file', '"localhost:5433"'],
  ["Can't connect to local MySQL server through socket '/tmp/mysql.sock' (2)", '"localhost:3306"'],
  ["OSError: [Errno 30] Read-only file system: '/usr/lib/x'", 'write to /usr/lib/x'],
  ["ENOENT: no such file or directory, open '/Users/me/data.csv'", 'hides /Users/me/data.csv'],
  ['connect ECONNREFUSED 127.0.0.1:5432', undefined],
  [`ENOENT: no such file or directory, open '${TREE}/data.csv'`, undefined],
  ["bwrap: Can't mount proc on /proc: Operation not permitted", undefined],
  ["ModuleNotFoundError: No module named 'nope'", undefined],
  ["FileNotFoundError: [Errno 2] No such file or directory: 'nope'", undefined],
  ['FilePermissionError at /usr/lib/x', undefined],
  ['Error: getaddrinfo ENOTFOUND api.example.com', 'network (api.example.com)'],
  ['AssertionError: expected 1 to equal 2', undefined],
])('a failure that says "%s" is explained only if the sandbox caused it', (output, words) => {
  const message = explainBlock(output, POLICY, new Set())?.en;
  expect(message).toEqual(words && expect.stringContaining(words));
});

test('a config file keeps its mirrors and loses its logins, however they are spelt', () => {
  const kept = ['registry=https://mirror.example/', '[http "https://git.example"]', 'init-author-name=Me'];
  const logins = [
    '//mirror.example/:_password=x',
    '_auth = x',
    '  npmAuthToken: x',
    '"//mirror.example/:_authToken" "x"',
    'registries = { own = { token = "x" } }',
  ];
  expect(withoutCredentials([...kept, ...logins].join('\n'))).toBe(kept.join('\n'));
});

test.each([
  ['ID=ubuntu\nID_LIKE=debian', 'sudo apt install bubblewrap'],
  ['ID="rocky"\nID_LIKE="rhel centos fedora"', 'sudo dnf install bubblewrap'],
  ['ID=manjaro\nID_LIKE=arch', 'sudo pacman -S bubblewrap'],
])('the install command fits the system (%j)', (osRelease, command) => {
  expect(installCommand('bubblewrap', osRelease)).toBe(command);
});

describe('the profile for macOS', () => {
  const rules = profileOf(POLICY, [5432, 6379]).split('\n');
  const lastAbout = (text) => rules.findLast((rule) => rule.includes(text));

  test('puts the rule for an inner path after that for an outer one, and quotes paths', () => {
    const order = [
      '(deny file-read-data file-write* (subpath "/Users"))',
      '(deny file-read-data file-write* (subpath "/Users/me/say \\"hi\\""))',
      `(allow file-read-data file-write* (subpath "${TREE}"))`,
      `(deny file-write* (subpath "${TREE}/.git"))`,
    ];
    expect(rules.filter((rule) => order.includes(rule))).toEqual(order);
  });

  test('shuts the ports in use but for the services, and all other hosts', () => {
    expect([lastAbout('localhost:5432'), lastAbout('localhost:6379'), lastAbout('remote ip "*')]).toEqual([
      expect.stringMatching(/^\(allow/),
      expect.stringMatching(/^\(deny/),
      undefined,
    ]);
  });

  test("finds the ports in use in netstat's table", () => {
    const table = [
      'tcp4       0      0  127.0.0.1.5432         *.*                    LISTEN',
      'tcp46      0      0  *.3000                 *.*                    LISTEN',
      'tcp4       0      0  127.0.0.1.50000        127.0.0.1.5432         ESTABLISHED',
    ];
    expect(listeningPorts(table.join('\n'))).toEqual([5432, 3000]);
  });
});
