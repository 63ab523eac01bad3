export const stepsHelp =
  "One to a line, each a calculation and its result, with a question before it if you like, such as “What do the pens cost? 3 × 4 = 12”. For a proof, write each step in words. You may leave this empty.";
