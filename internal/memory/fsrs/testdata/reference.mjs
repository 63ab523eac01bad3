// Reads review histories, and prints what ts-fsrs makes of each review. The web app's tools hold the package.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

const { createEmptyCard, fsrs } = createRequire(new URL("../../../../web/", import.meta.url))("ts-fsrs");
const scheduler = fsrs({ learning_steps: [], relearning_steps: [], enable_fuzz: false });
const day = 86_400_000;

const results = JSON.parse(readFileSync(0, "utf8")).map((history) => {
  let card = createEmptyCard(new Date(history[0].On * day));
  return history.map(({ On, Grade }) => {
    card = scheduler.next(card, new Date(On * day), Grade).card;
    return { stability: card.stability, difficulty: card.difficulty, last: On, due: card.due.getTime() / day };
  });
});
console.log(JSON.stringify(results));
