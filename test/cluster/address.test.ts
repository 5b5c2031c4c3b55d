import { readAddress } from '../../src/cluster/address';
import { InputError } from '../../src/i18n/errors';

// Reading an address connects to nothing.
test.each([
  ['redis://localhost', { host: 'localhost', port: 6379, db: 0, tls: undefined }],
  ['redis://127.0.0.2:7000/3', { host: '127.0.0.2', port: 7000, db: 3 }],
  ['redis://[::1]:7000/', { host: '::1', port: 7000 }],
  ['rediss://me:p%40ss@queue.invalid', { username: 'me', password: 'p@ss', tls: { servername: 'queue.invalid' } }],
])('%s is accepted', (text, server) => {
  expect(readAddress(text).server).toMatchObject(server);
});

test.each([
  'redis://queue.invalid',
  'redis://:hunter2@queue.invalid',
  'rediss://queue.invalid',
  'redis://127.0.0.1.queue.invalid',
  'redis://localhost@queue.invalid',
])('%s is refused, since it is neither loopback nor protected', (text) => {
  expect(() => readAddress(text)).toThrow(/^(?!.*hunter2).*neither on loopback nor protected/);
});

test.each([
  'localhost:6379',
  'http://localhost',
  'redis://:hunter2%@localhost',
  'redis://localhost/first',
  'redis://localhost?lease=soon',
  'redis://localhost?host=queue.invalid',
])('%s gets the right form, and no password is repeated', (text) => {
  expect(() => readAddress(text)).toThrow(InputError);
  expect(() => readAddress(text)).toThrow(/^(?!.*hunter2).*Write it as redis/);
});
