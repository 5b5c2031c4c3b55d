// The one way from the views to the engine. Only this folder imports Node or the engine's code.
import type * as Operations from './operations';
import type { VaultLink } from './vault';

export type * from './operations';

type WithoutVault<Operation> = Operation extends (vault: VaultLink, ...rest: infer Rest) => Promise<infer Result>
  ? (...rest: Rest) => Promise<Result>
  : never;

/** Every operation is async. It takes and gives plain JSON, but for callbacks and abort signals. */
export type Engine = { readonly [Name in keyof typeof Operations]: WithoutVault<(typeof Operations)[Name]> };

/** Loads none of the engine until it is first called. `link` is asked on each call, so new settings apply at once. */
export function connectEngine(link: () => VaultLink): Engine {
  const call = async (name: keyof Engine, rest: unknown[]): Promise<unknown> => {
    const operation = (await import('./operations'))[name] as (...all: unknown[]) => Promise<unknown>;
    return operation(link(), ...rest);
  };
  return new Proxy({} as Engine, {
    get:
      (_target, name: keyof Engine) =>
      (...rest: unknown[]) =>
        call(name, rest),
  });
}
