import { type KeyboardEvent, type PointerEvent, useRef, useState } from "react";
import { type Authored, board, type Mark, mayRemove, type Point, type Side, touches } from "./marks";
import { Shape } from "./Shape";

export type Tool = "pen" | "line" | "rectangle" | "ellipse" | "text" | "erase";

type Props = {
  marks: Authored[];
  side: Side;
  /** There is none while this side may not draw. */
  tool: Tool | undefined;
  colour: Mark["colour"];
  /** Where the keyboard draws, and where text goes. */
  cursor: Point;
  onCursor: (to: Point) => void;
  onMark: (mark: Omit<Mark, "id">) => void;
};

const mostNumbers = 3000;
const mostTargets = 200;
const evenPressure = 50;
const arrows: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

const onBoard = (x: number, y: number): Point => [
  Math.round(Math.max(0, Math.min(board.width, x))),
  Math.round(Math.max(0, Math.min(board.height, y))),
];

/** The board itself, drawn on by mouse, finger, stylus or keyboard. */
export function Surface({ marks, side, tool, colour, cursor, onCursor, onMark }: Props) {
  // Pointer events come faster than renders, so the stroke lives in a ref and is only mirrored in state.
  const stroke = useRef<{ mark: Mark; last: Point; pointer?: number }>(undefined);
  const [draft, setDraft] = useState<Mark>();
  const stylusSeen = useRef(false);

  const start = (at: Point, pressure: number, pointer?: number) => {
    if (!tool || tool === "text") return;
    const points = { pen: [], erase: undefined }[tool as string] ?? [...at, ...at];
    stroke.current = {
      mark: tool === "erase" ? { id: "", kind: tool, targets: [] } : { id: "", kind: tool, colour, points },
      last: at,
      pointer,
    };
    move(at, pressure);
  };

  const move = (at: Point, pressure: number) => {
    if (!stroke.current) return;
    const { mark, last, pointer } = stroke.current;
    const { points = [], targets = [] } = mark;
    let next = { ...mark };
    if (mark.kind === "erase") {
      const touched = marks.filter(
        (other) => mayRemove(side, other) && !targets.includes(other.id) && touches(other, last, at),
      );
      next = { ...mark, targets: [...targets, ...touched.map(({ id }) => id)].slice(0, mostTargets) };
    } else next.points = mark.kind === "pen" ? [...points, ...at, pressure] : [...points.slice(0, 2), ...at];
    stroke.current = { mark: next, last: at, pointer };
    setDraft(next);
    if (next.points?.length === mostNumbers) {
      finish();
      start(at, pressure, pointer);
    }
  };

  const drop = () => {
    stroke.current = undefined;
    setDraft(undefined);
  };

  const finish = () => {
    const mark = stroke.current?.mark;
    const [x1, y1, x2, y2] = mark?.points ?? [];
    drop();
    if (tool && mark && (mark.kind === "pen" || mark.targets?.length || x1 !== x2 || y1 !== y2)) onMark(mark);
  };

  const read = (
    event: PointerEvent,
    { clientX, clientY, pressure }: globalThis.PointerEvent = event.nativeEvent,
  ): [Point, number] => {
    const box = event.currentTarget.getBoundingClientRect();
    const at = onBoard(
      ((clientX - box.left) / box.width) * board.width,
      ((clientY - box.top) / box.height) * board.height,
    );
    return [at, event.pointerType === "pen" && pressure > 0 ? Math.round(pressure * 100) : evenPressure];
  };

  const press = (event: PointerEvent) => {
    stylusSeen.current ||= event.pointerType === "pen";
    // With a stylus about, a touch is a resting hand.
    if (
      !tool ||
      event.button !== 0 ||
      (event.pointerType === "touch" && (stylusSeen.current || !event.isPrimary))
    )
      return;
    event.currentTarget.setPointerCapture(event.pointerId);
    start(...read(event), event.pointerId);
  };

  const drag = (event: PointerEvent) => {
    if (event.pointerId !== stroke.current?.pointer) return;
    // The finer events are missing on a plain-HTTP address.
    const fine = event.nativeEvent.getCoalescedEvents?.() ?? [];
    for (const each of fine.length > 0 ? fine : [event.nativeEvent]) move(...read(event, each));
  };

  const type = (event: KeyboardEvent) => {
    const arrow = arrows[event.key];
    if (!tool || !(arrow || ["Enter", " ", "Escape"].includes(event.key))) return;
    event.preventDefault();
    if (arrow) {
      const step = event.shiftKey ? 10 : 50;
      const to = onBoard(cursor[0] + arrow[0] * step, cursor[1] + arrow[1] * step);
      onCursor(to);
      move(to, evenPressure);
    } else if (event.key === "Escape") drop();
    else if (stroke.current) finish();
    else start(cursor, evenPressure);
  };

  const lift = (event: PointerEvent) => event.pointerId === stroke.current?.pointer && finish();

  return (
    <div
      role="application"
      aria-label="Whiteboard"
      aria-description="Arrow keys move the pen. Enter puts it down and lifts it."
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it is drawn on by keyboard
      tabIndex={0}
      className={`group mx-auto w-full max-w-[max(22rem,calc((100dvh-10rem)*4/3))] select-none overflow-hidden rounded-xl border border-edge bg-card font-serif shadow-card ${tool ? "cursor-crosshair touch-none" : ""}`}
      onPointerDown={press}
      onPointerMove={drag}
      onPointerUp={lift}
      onPointerCancel={lift}
      onClick={(event) => tool === "text" && onCursor(read(event as PointerEvent<HTMLDivElement>)[0])}
      onKeyDown={type}
    >
      <svg aria-hidden="true" viewBox={`0 0 ${board.width} ${board.height}`}>
        <pattern id="squares" width={50} height={50} patternUnits="userSpaceOnUse">
          <path d="M50 0H0V50" fill="none" strokeWidth={2} className="stroke-rule" />
        </pattern>
        <rect width="100%" height="100%" fill="url(#squares)" />
        {marks.map((mark) => !draft?.targets?.includes(mark.id) && <Shape key={mark.id} mark={mark} />)}
        {draft?.points && <Shape mark={draft} />}
        {tool && (
          <path
            d={`M${cursor}m0-22v44m-10-22h20`}
            strokeWidth={3}
            className={`stroke-accent ${tool === "text" ? "" : "not-group-focus-visible:hidden"}`}
          />
        )}
      </svg>
    </div>
  );
}
