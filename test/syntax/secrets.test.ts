import { maskSecrets, maskSecretsIn, secretValuesIn } from '../../src/syntax/secrets';

// Made up, and put together here so that no scanner takes this file for a leak.
const RANDOM = 'q7Zk2LmP9xWv4Rt8' + 'Bn3Yc6Hd1Jf5Gs0AeUiO';

test.each([
  [`token ghp_${RANDOM} leaked`, 'token [secret] leaked'],
  [`key="sk-ant-api03-${RANDOM}"`, 'key="[secret]"'],
  [`postgres://app:${RANDOM}@db.internal/shop`, 'postgres://app:[secret]@db.internal/shop'],
  [`const dbPassword: string = '${RANDOM}';`, "const dbPassword: string = '[secret]';"],
  [`process.env.DB_PASSWORD || '${RANDOM}'`, "process.env.DB_PASSWORD || '[secret]'"],
  [`os.getenv("JWT_SECRET", "${RANDOM}")`, 'os.getenv("JWT_SECRET", "[secret]")'],
  [`Server=db;Password=${RANDOM};Encrypt=true`, 'Server=db;Password=[secret];Encrypt=true'],
  [`hf_${RANDOM.replace(/\d/g, 'k')}`, '[secret]'],
  [`A=1\nAPI_KEY=${RANDOM}\nB=2`, 'A=1\nAPI_KEY=[secret]\nB=2'],
  [`+DB_PASSWORD=${RANDOM}\n-  password: ${RANDOM}2`, '+DB_PASSWORD=[secret]\n-  password: [secret]'],
  [`DB_PASSWORD=${RANDOM} # prod`, 'DB_PASSWORD=[secret] # prod'],
  [`prod.env:3:DB_PASSWORD=${RANDOM}`, 'prod.env:3:DB_PASSWORD=[secret]'],
  [`Remove \`DB_PASSWORD=${RANDOM}\` first.`, 'Remove `DB_PASSWORD=[secret]` first.'],
  [`+const password =\n+  '${RANDOM}';`, "+const password =\n+  '[secret]';"],
  [`password = (\n    "${RANDOM}"\n)`, 'password = (\n    "[secret]"\n)'],
  [`login("${RANDOM}")\npassword = "${RANDOM}"`, 'login("[secret]")\npassword = "[secret]"'],
  [`-----BEGIN RSA PRIVATE KEY-----\n${RANDOM}\n${RANDOM}\n-----END RSA PRIVATE KEY-----`, '[secret]\n\n\n'],
])('a secret is masked, and the lines around it keep their numbers: %#', (text, masked) => {
  expect(maskSecrets(text)).toBe(masked);
});

test.each([
  'password = os.environ["DB_PASSWORD"]',
  'apiKey: "your-api-key-123"',
  'token = "${GITHUB_TOKEN_2}"',
  'postgres://app:postgres@localhost/shop',
  'postgres://app:Xk9mQ2@vL7pRt4@localhost/shop',
  'postgres://app:Xk9mQ2/vL7pRt4@localhost/shop',
  'postgres://app:Xk9mQ2vL7@localhost?owner=ops@shop.internal',
  'https://npm.shop.internal:4873/a1b2c3d4e5f6/@shop/cart',
  'https://HOST:PORT/a1b2c3d4e5f6@main',
  'git+ssh://git@git.shop.internal:a1b2c3/d4e5f6@main',
  'fields = ["password", "address2line"]',
  'secret: "auth.errors.expired"',
  'tlsSecret: wildcard-tls-2025',
  'existingSecret: pg15-creds-v2',
  'token: 2024-01-15T10:30:00Z',
  'const token = "colorBrandBackground2Hover"',
  '"publicKeyToken": "b77a5c561934e089"',
  `usdcToken = "0x${'a1b2c3d4e5'.repeat(4)}"`,
  'HASH_PASSWORD = "PBKDF2WithHmacSHA256"',
  'password = base64Encoded2',
  'connect(API_TOKEN=settings.Auth0Key, DB_PASSWORD=fromVault2())',
  `uses: acme/app-token@${'a1b2c3d4e5'.repeat(4)}`,
  'require example.org/password v0.0.0-20240101-a1b2c3d4e5f6',
  `ghp_${'x'.repeat(36)}`,
])('%s is no secret', (text) => {
  expect(maskSecrets(text)).toBe(text);
});

test('a secret that one text shows to be one is masked in the others too', () => {
  const report = { problem: `${RANDOM} is in the code.`, quotes: [`password = "${RANDOM}"`], line: 3 };

  expect(maskSecretsIn(report)).toEqual({
    problem: '[secret] is in the code.',
    quotes: ['password = "[secret]"'],
    line: 3,
  });
});

const PASSWORD = 'Xk9mQ2vL' + '7pRt4WzB8n';

test.each([
  'ENV DB_PASSWORD=§',
  'ENV DB_PASSWORD §',
  'db.password = §',
  'db.password=${DB_PASSWORD:§}',
  'DB_PASS=§',
  'DB_PASSWORD_PROD=§',
  'SECRET_KEY_BASE=§',
  '# DB_PASSWORD=§',
  '- name: DB_PASSWORD\n  value: "§"',
  '+- name: DB_PASSWORD\n+  value: §',
  '- "DB_PASSWORD=§"',
  '{user: app, password: §}',
  'password: >-\n  §',
  'PGPASSWORD=§ psql shop',
  'docker run -e DB_PASSWORD=§ app',
  'mysqldump -u root -p§ shop',
  'curl -u admin:§ https://shop.internal',
  'echo ${DB_PASSWORD:-§}',
  'os.environ["DB_PASSWORD"] = "§"',
  "auth: { pass:'§' }",
  "define('DB_PASSWORD', '§');",
  "CREATE ROLE app WITH PASSWORD '§';",
  "password = '''§'''",
  '<password>§</password>',
  'machine shop.internal login app password §',
  'I put DB_PASSWORD=§ in .env, and the password is §.',
  '已写入 DB_PASSWORD=§，请检查。',
])('a password is masked in %j', (form) => {
  expect(maskSecrets(form.replaceAll('§', PASSWORD))).toBe(form.replaceAll('§', '[secret]'));
});

test.each([
  ['DB_PASSWORD=Xk9mQ2,vL7;pRt4.Wz', 'DB_PASSWORD=[secret]'],
  [`DB_PASSWORD="Xk9'mQ2<v7>{pRt4"`, 'DB_PASSWORD="[secret]"'],
  ['Set DB_PASSWORD=Winter2031!x, then run it.', 'Set DB_PASSWORD=[secret], then run it.'],
  [
    `key: |\n  -----BEGIN PRIVATE KEY-----\n  ${RANDOM}${RANDOM}\n  -----END PRIVATE KEY-----\nport: 1`,
    'key: |\n  [secret]\n\n\nport: 1',
  ],
])('the whole of a secret is masked, and no more: %#', (text, masked) => {
  expect(maskSecrets(text)).toBe(masked);
});

test.each(['Xk9mQ2vL@7pRt4Wz', 'X@k9@mQ2vL7pRt4Wz', 'Xk9m/Q2vL7+pRt/4Wz=', '7k9m/Q2vL7pRt4Wz'])(
  'the password %s is masked whole in a URL, though nobody escaped it',
  (password) => {
    expect(maskSecrets(`amqp://app:${password}@mq.internal/a@b`)).toBe('amqp://app:[secret]@mq.internal/a@b');
  },
);

test('a password is masked in a URL whose user is a mail address', () => {
  expect(maskSecrets(`smtp://ops@shop.internal:${PASSWORD}@mail.internal`)).toBe(
    'smtp://ops@shop.internal:[secret]@mail.internal',
  );
});

test('a password that a URL escapes is known as a program prints it, too', () => {
  const password = 'Xk9m#Q2vL@7pRt';
  const url = `postgres://app:${encodeURIComponent(password)}@db.internal`;

  expect(maskSecrets(`${url} refused ${password}`)).toBe('postgres://app:[secret]@db.internal refused [secret]');
  expect(maskSecretsIn([`refused ${password}`], secretValuesIn(url))).toEqual(['refused [secret]']);
});
