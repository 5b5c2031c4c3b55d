import { formatMoney } from './money.js';
import { shares } from './shares.js';
import { total } from './total.js';

export function receipt(items, names) {
  const owed = shares(total(items), names.length);
  return names.map((name, index) => `${name}: ${formatMoney(owed[index])}`);
}
