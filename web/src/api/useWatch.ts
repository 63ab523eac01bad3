import { useEffect, useEffectEvent, useState, useSyncExternalStore } from "react";
import { isFinal, pause, wait } from "./live";

/** Gives what follows the last result, waiting so many seconds for news. Undefined ends the watch. */
type Next<Data> = (last: Data | undefined, wait: number, signal: AbortSignal) => Promise<Data | undefined>;

type Watched<Data> = { data: Data | undefined; error: Error | null; offline: boolean };

function watchVisibility(onChange: () => void) {
  document.addEventListener("visibilitychange", onChange);
  return () => document.removeEventListener("visibilitychange", onChange);
}

/** Follows something live, and reconnects by itself. A hidden tab gives its connection up, unless told to keep it. */
export function useWatch<Data>(next: Next<Data>, { evenHidden = false, gap = 0 } = {}): Watched<Data> {
  const [state, setState] = useState<Watched<Data>>({ data: undefined, error: null, offline: false });
  const wanted = useSyncExternalStore(watchVisibility, () => evenHidden || !document.hidden);

  const follow = useEffectEvent(async (signal: AbortSignal) => {
    let last = state.data;
    for (let failures = 0; !signal.aborted; ) {
      try {
        const data = await next(last, failures ? 0 : wait, signal);
        if (signal.aborted || data === undefined) return;
        [last, failures] = [data, 0];
        setState({ data, error: null, offline: false });
      } catch (error) {
        if (signal.aborted) return;
        if (isFinal(error)) return setState({ data: undefined, error, offline: false });
        // One failure is only a socket giving way to plain requests.
        if (++failures > 1) setState({ data: last, error: last ? null : (error as Error), offline: true });
      }
      // No timer runs between looks that need none, since a hidden tab's timers are slowed.
      if (failures || gap) await pause(failures ? Math.min(250 * failures, 3000) : gap);
    }
  });

  useEffect(() => {
    if (!wanted) return;
    const stop = new AbortController();
    void follow(stop.signal);
    return () => stop.abort();
  }, [wanted]);

  return state;
}
