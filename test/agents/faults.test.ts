import { causeInWords } from '../../src/agents/faults';
import { readResetTime } from '../../src/agents/reset-time';

describe("a program's last words name their cause", () => {
  test.each([
    ['Your usage limit resets at 23:00', 'limit'],
    ['Usage limit reached. Resets at 23:00.', 'limit'],
    ["You've hit your 5-hour limit · resets 11:52am (UTC)", 'limit'],
    ['You’ve hit your usage limit. Visit the settings to purchase more credits', 'limit'],
    ['Claude AI usage limit reached|1798890773', 'limit'],
    ['Rate limit exceeded, try again in 20s', 'limit'],
    ['已达到 5 小时的使用上限。您的限额将在 2027-01-02 23:00:00 重置。', 'limit'],
    ['Credit balance is too low', 'no-credit'],
    ['Quota exceeded. Check your plan and billing details.', 'no-credit'],
    ['Invalid API key · Please run /login', 'bad-key'],
    ['API Error: 529 {"type":"overloaded_error"}', 'outage'],
    ['Added a rate limiter and a usage limit setting.', undefined],
    ['I reached the recursion limit in the parser.', undefined],
    ['AssertionError: expected 200, got 429', undefined],
  ])('%s', (words, cause) => expect(causeInWords(words)).toBe(cause));
});

describe('the reset time is read from the words that announce it (scenario 11)', () => {
  const now = new Date(2027, 0, 2, 21, 30);
  const later = (minutes) => new Date(now.getTime() + minutes * 60_000);

  test.each([
    ['usage limit resets at 23:00', new Date(2027, 0, 2, 23, 0)],
    ['[21:29:58] limit reached ∙ resets 3am', new Date(2027, 0, 3, 3, 0)],
    ['try again at 12:05 AM.', new Date(2027, 0, 3, 0, 5)],
    ['or try again at Jan 4th, 2027 5:26 PM.', new Date(2027, 0, 4, 17, 26)],
    ['weekly limit · resets Jan 9, 10pm', new Date(2027, 0, 9, 22, 0)],
    ['try again in 1 day 2 hours 5 minutes', later(26 * 60 + 5)],
    ['Please retry in 1m30s.', later(1.5)],
    ['您的限额将在 2027-01-02 23:00:00 重置', new Date(2027, 0, 2, 23, 0)],
    ['已达用量上限，23:00 重置', new Date(2027, 0, 2, 23, 0)],
    ['You will regain access on 2027-02-01 at 00:00 UTC.', new Date('2027-02-01T00:00Z')],
    ['usage limit reached|1799990000', new Date(1799990000_000)],
    ['resets at 21:29', undefined],
    ['usage limit reached at 21:29', undefined],
    ['resets 2027-13-45 99:99', undefined],
  ])('%s', (words, time) => expect(readResetTime(words, now)).toEqual(time));

  test('in the zone that they name', () => {
    const noon = new Date('2027-12-31T12:00:00Z');
    expect(readResetTime('resets 11pm (Asia/Tokyo)', noon)).toEqual(new Date('2027-12-31T14:00Z'));
    expect(readResetTime('resets 11:52am (UTC)', noon)).toEqual(new Date('2028-01-01T11:52Z'));
    expect(readResetTime('resets Jan 2, 9am (America/New_York)', noon)).toEqual(new Date('2028-01-02T14:00Z'));
  });
});
