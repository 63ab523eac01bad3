import { useEffect, useRef, useState } from "react";
import { answer, api } from "../api/client";
import { byId } from "../api/queries";
import { type End, type Piece, python } from "../python";
import { type Program, type Session, sendable } from "./api";

type State = {
  pieces: Piece[];
  running?: boolean;
  asking?: { prompt: string; answer(text: string): void };
  end?: End;
  /** The run's number in the log, by which it is attached. */
  logged?: number;
  failure?: string;
};

// Python does one thing at a time, so a program that waits for input must give way to whatever is started next.
let latest: AbortController | undefined;

/** Something that can be cancelled, and is when the screen is left. */
export function useCancel() {
  const current = useRef<AbortController>(null);
  useEffect(() => () => current.current?.abort(), []);
  return {
    cancel: () => current.current?.abort(),
    begin() {
      latest?.abort();
      latest = new AbortController();
      current.current = latest;
      return latest.signal;
    },
  };
}

/** Runs one of the three programs, and logs each run. */
export function useConsole(session: Session, program: Program) {
  const [state, setState] = useState<State>({ pieces: [] });
  const { begin, cancel } = useCancel();
  const update = (next: Partial<State>) => setState((last) => ({ ...last, ...next }));

  async function run(code: string) {
    if (state.running) return;
    setState({ pieces: [], running: true });
    try {
      const { inputs, ...result } = await python.run(code, session.exercise, {
        signal: begin(),
        show: (piece) => setState((last) => ({ ...last, pieces: [...last.pieces, piece] })),
        ask: (prompt) =>
          new Promise<string>((answer) => update({ asking: { prompt, answer } })).finally(() =>
            update({ asking: undefined }),
          ),
      });
      update({ end: result.end, asking: undefined });
      const body = { program, code, inputs: inputs.slice(0, 1000), ...sendable(result) };
      const logged = await answer(api.POST("/api/v1/peer-sessions/{id}/runs", { ...byId(session.id), body }));
      update({ logged: logged.run });
    } catch (error) {
      update({ failure: (error as Error).message });
    }
    update({ running: false });
  }

  return { ...state, run, cancel, clear: () => setState(({ running }) => ({ pieces: [], running })) };
}

export type Console = ReturnType<typeof useConsole>;
