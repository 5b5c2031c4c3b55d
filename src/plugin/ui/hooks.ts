import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { explain } from '../../i18n/errors';
import type { Phrase } from '../../i18n/phrase';
import type { Store } from './store';

export function useStore<Value>(store: Store<Value>): Value {
  const [, setValue] = useState(store.value);
  useLayoutEffect(() => store.subscribe((value) => setValue(() => value)), [store]);
  return store.value;
}

/** Neither field is set until the first answer has come. The data outlasts a later error, and so does what is typed beside it. */
export interface Query<Data> {
  readonly data?: Data;
  readonly error?: Phrase;
}

/** Loads again when the inputs change. The last answer stays meanwhile, and a late one never replaces a newer. */
export function useQuery<Data>(load: () => Promise<Data>, inputs: readonly unknown[]): Query<Data> {
  const [query, setQuery] = useState<Query<Data>>({});
  const order = useRef({ asked: 0, shown: 0 }).current;
  useLayoutEffect(() => {
    const number = ++order.asked;
    const show = (answer: Query<Data>): void => {
      if (number < order.shown) return;
      order.shown = number;
      setQuery(({ data }) => ({ data, ...answer }));
    };
    load().then(
      (data) => show({ data }),
      (error: unknown) => show({ error: explain(error) }),
    );
  }, inputs);
  return query;
}

export interface Work {
  readonly busy: boolean;
  readonly error?: Phrase;
  /** Does nothing while earlier work is under way, so that a double click acts once. */
  readonly start: (work: () => Promise<unknown>) => void;
}

export function useWork(): Work {
  const [state, setState] = useState<Omit<Work, 'start'>>({ busy: false });
  const isUnderWay = useRef(false);
  const finish = (error?: Phrase): void => {
    isUnderWay.current = false;
    setState({ busy: false, error });
  };
  const start = (work: () => Promise<unknown>): void => {
    if (isUnderWay.current) return;
    isUnderWay.current = true;
    setState({ busy: true });
    work().then(
      () => finish(),
      (error: unknown) => finish(explain(error)),
    );
  };
  return { ...state, start };
}

/** Aborted when the component goes, so that closing a dialog ends the work that it began. */
export function useLifetime(): AbortSignal {
  const [controller] = useState(() => new AbortController());
  useLayoutEffect(() => () => controller.abort(), []);
  return controller.signal;
}

/** The time, anew each second. */
export function useNow(): number {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = window.setInterval(() => setNow(Date.now()), 1000);
    return () => window.clearInterval(timer);
  }, []);
  return now;
}
