/** Runs Python in a worker that can reach nothing, and shows what it prints and draws. */
export { Pieces } from "./Pieces";
export { PythonProgress } from "./PythonProgress";
export { python } from "./python";
export type { End, Piece, Result, Setting } from "./types";
