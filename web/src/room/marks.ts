import type { Schemas } from "../api/types";

export type Mark = Schemas["RoomMark"];
export type Side = Schemas["RoomNews"]["side"];
export type Authored = Mark & { author: Schemas["RoomEvent"]["author"] };
export type Point = [x: number, y: number];

export const board = { width: 1200, height: 900, fontSize: 44 };

const drawn = ["pen", "line", "rectangle", "ellipse", "text"];
const undoable = [...drawn, "erase", "clear"];

/** A teacher may take any mark off the board, and a learner only their own. */
export const mayRemove = (side: Authored["author"], mark: Authored) =>
  side === "teacher" || mark.author === side;

function standing(log: Authored[]): Authored[] {
  const undone = new Set(
    log.flatMap(({ kind, author, targets }) =>
      kind === "undo" ? (targets ?? []).map((id) => author + id) : [],
    ),
  );
  return log.filter(({ kind, author, id }) => undoable.includes(kind) && !undone.has(author + id));
}

/** What is on the board after a log. Both sides work it out the same way, so they see the same. */
export function picture(log: Authored[]): Authored[] {
  let marks: Authored[] = [];
  for (const entry of standing(log)) {
    if (drawn.includes(entry.kind)) marks.push(entry);
    else
      marks = marks.filter(
        (mark) =>
          !mayRemove(entry.author, mark) || (entry.kind === "erase" && !entry.targets?.includes(mark.id)),
      );
  }
  return marks;
}

export function lastUndoable(log: Authored[], side: Side): Authored | undefined {
  return standing(log).findLast(({ author }) => author === side);
}

export function inGroups(numbers: number[], size: number): number[][] {
  return Array.from({ length: numbers.length / size }, (_, index) =>
    numbers.slice(index * size, (index + 1) * size),
  );
}

/** The line that a mark follows. A text's runs through its middle. */
export function outline({ kind, points = [], text = "" }: Mark): Point[] {
  const [x1 = 0, y1 = 0, x2 = 0, y2 = 0] = points;
  switch (kind) {
    case "pen":
      return inGroups(points, 3).map(([x = 0, y = 0]) => [x, y]);
    case "rectangle":
      return [
        [x1, y1],
        [x2, y1],
        [x2, y2],
        [x1, y2],
        [x1, y1],
      ];
    case "ellipse":
      return Array.from({ length: 73 }, (_, step) => {
        const angle = (step * Math.PI) / 36;
        return [(x1 + x2 + (x2 - x1) * Math.cos(angle)) / 2, (y1 + y2 + (y2 - y1) * Math.sin(angle)) / 2];
      });
    case "text":
      return textLines(text, [x1, y1]).flatMap(({ words, x, y }): Point[] => [
        [x, y],
        [x + (words.length * board.fontSize) / 2, y],
      ]);
    default:
      return [
        [x1, y1],
        [x2, y2],
      ];
  }
}

/** Wraps a text, and moves it left or up as far as it must go to stay on the board. */
export function textLines(text: string, [left, top]: Point) {
  const fewestChars = 20;
  const leading = board.fontSize * 1.25;
  // The widths are generous, since the two sides must agree without measuring.
  const charWidth = board.fontSize * (/[\u2e80-\ud7ff]/.test(text) ? 1 : 0.6);
  const room = Math.max(fewestChars, Math.floor((board.width - left) / charWidth));
  const lines = text.match(new RegExp(`\\S.{0,${room - 1}}(?=\\s|$)|\\S{${room}}`, "gu")) ?? [];
  const x = Math.min(left, board.width - Math.max(...lines.map(({ length }) => length)) * charWidth);
  const y = Math.max(leading / 2, Math.min(top, board.height - (lines.length - 0.5) * leading));
  return lines.map((words, row) => ({ words, x, y: y + row * leading }));
}

const reach = 22;

function distance([x, y]: Point, [ax, ay]: Point, [bx, by]: Point): number {
  const length = (bx - ax) ** 2 + (by - ay) ** 2;
  const along = length ? Math.max(0, Math.min(1, ((x - ax) * (bx - ax) + (y - ay) * (by - ay)) / length)) : 0;
  return Math.hypot(x - ax - along * (bx - ax), y - ay - along * (by - ay));
}

/** Whether an eraser touches a mark on its way from one point to another, however fast it went. */
export function touches(mark: Mark, from: Point, to: Point): boolean {
  const line = outline(mark);
  const steps = Math.ceil(Math.hypot(to[0] - from[0], to[1] - from[1]) / reach) || 1;
  return Array.from(
    { length: steps + 1 },
    (_, step): Point => [
      from[0] + ((to[0] - from[0]) * step) / steps,
      from[1] + ((to[1] - from[1]) * step) / steps,
    ],
  ).some((at) => line.some((point, index) => distance(at, point, line[index + 1] ?? point) <= reach));
}

/** A mark for someone who cannot see the board. */
export function inWords(mark: Mark): string {
  const [x = 0, y = 0] = mark.points ?? [];
  const third = (share: number) => Math.min(2, Math.floor(share * 3));
  const place = `${["top", "middle", "bottom"][third(y / board.height)]} ${["left", "centre", "right"][third(x / board.width)]}`;
  const what =
    { text: `“${mark.text}”`, pen: "a pen stroke", ellipse: "an ellipse" }[mark.kind as string] ??
    `a ${mark.kind}`;
  return `${what} in ${mark.colour ?? "ink"}, at the ${place}`;
}
