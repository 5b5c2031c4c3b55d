import type { Usage } from '../journal/records';
import type { Price } from '../settings/project';

export const NO_USAGE: Usage = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };

export type Prices = Readonly<Record<string, Price>>;

/** What a model with no known price is counted at: more than any that is listed below. */
export const UNKNOWN_PRICE: Price = { input: 15, output: 75 };

interface ListPrice extends Price {
  /** A call with more input than this costs so many times as much. */
  readonly longInput?: { readonly tokens: number; readonly factor: number };
}

const LIST_PRICES: Readonly<Record<string, ListPrice>> = {
  'claude-haiku-4-5': { input: 1, output: 5 },
  'claude-haiku-5-5': { input: 0.1, output: 0.5, longInput: { tokens: 100_000, factor: 5 } },
  'claude-sonnet-4-5': { input: 3, output: 15 },
  'claude-sonnet-4-6': { input: 3, output: 15 },
  'claude-sonnet-5': { input: 2, output: 10 },
  'claude-sonnet-5-5': { input: 2, output: 10, cacheRead: 0.1 },
  'claude-sonnet-5-6': { input: 2, output: 10, cacheRead: 0.1 },
  'claude-opus-4-5': { input: 5, output: 25 },
  'claude-opus-4-6': { input: 5, output: 25 },
  'claude-opus-4-7': { input: 5, output: 25 },
  'claude-opus-4-8': { input: 5, output: 25 },
  'claude-opus-5': { input: 5, output: 25 },
  'claude-opus-5-5': { input: 4, output: 20, cacheRead: 0.2 },
  'claude-opus-5-6': { input: 4, output: 20, cacheRead: 0.2 },
  'claude-fable-5': { input: 10, output: 50 },
  'claude-fable-5-1': { input: 10, output: 50, cacheRead: 0.25 },
  'claude-fable-5-2': { input: 8, output: 40, cacheRead: 0.2 },
};

/** The user's price for a model, else its list price. A dated id costs the same as the plain one. */
export function knownPrice(model: string, prices: Prices): ListPrice | undefined {
  const undated = model.replace(/-\d{8}$/, '');
  return prices[model] ?? prices[undated] ?? LIST_PRICES[undated];
}

export function costUsd(model: string, usage: Usage, prices: Prices): number {
  const price: ListPrice = knownPrice(model, prices) ?? UNKNOWN_PRICE;
  const { input, output, cacheRead = input * 0.1, cacheWrite = input * 1.25, longInput } = price;
  const isLong = longInput && usage.input + usage.cacheRead + usage.cacheWrite > longInput.tokens;
  const perMillion =
    usage.input * input + usage.output * output + usage.cacheRead * cacheRead + usage.cacheWrite * cacheWrite;
  return (perMillion / 1e6) * (isLong ? longInput.factor : 1);
}
