import { maskSecrets } from '../../src/syntax/secrets';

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
