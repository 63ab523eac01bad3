/** A bare console, for driving the Python runtime with no exercise around it. */
import { createRoot } from "react-dom/client";
import { type Piece, Pieces, PythonProgress, python } from "../../src/python";
import "../../src/ui/styles/index.css";

const root = createRoot(document.body.appendChild(document.createElement("main")));
const plain = { preload: "", files: [] };
let pieces: Piece[] = [];
let stop = new AbortController();

function draw(next: Piece[]) {
  pieces = next;
  root.render(
    <>
      <h1>Console</h1>
      <PythonProgress />
      <div role="log">
        <Pieces pieces={pieces} />
      </div>
    </>,
  );
}

const bench = {
  python,
  pieces: () => pieces.length,
  cancel: () => stop.abort(),
  /** Once its answers have run out, a question waits for ever. */
  run(code: string, answers: string[] = []) {
    stop = new AbortController();
    draw([]);
    return python.run(code, plain, {
      signal: stop.signal,
      show: (piece) => draw([...pieces, piece]),
      ask: () => new Promise((answer) => answers.length > 0 && answer(answers.shift() ?? "")),
    });
  },
  test: (code: string, cases: string[][]) => python.test(code, plain, cases, new AbortController()),
};

declare global {
  interface Window {
    bench: typeof bench;
  }
}

window.bench = bench;
draw([]);
