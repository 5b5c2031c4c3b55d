import { maskSecrets, maskSecretsIn } from '../../src/syntax/secrets';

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
  'fields = ["password", "address2line"]',
  'secret: "auth.errors.expired"',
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
