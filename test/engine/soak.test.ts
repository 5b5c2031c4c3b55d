import { describeWith } from '../support/programs';
import { soak } from '../support/soak';

describeWith('bwrap')('a short soak', () => {
  test('kills, API faults and a busy user lose nothing, and land nothing twice', async () => {
    const { landed, killed, faults } = await soak({ tasks: 24, kills: 6, seed: 7, env: { REINS_SANDBOX: undefined } });
    expect(faults).toEqual({
      landedTwice: [],
      stuckRows: [],
      lostRows: [],
      lostFiles: [],
      strayChanges: [],
      orphans: [],
    });
    expect(landed).toBe(24);
    expect(killed).toBeGreaterThan(0);
  }, 300_000);
});
