import { sandboxWith } from "./pool.ts";
import { session } from "./session.ts";

/** Its calls reject, with a sentence for the learner, if Python or a library that the code needs cannot load. */
export const python = session(sandboxWith);
