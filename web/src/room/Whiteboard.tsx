import { type FormEvent, useMemo, useRef, useState } from "react";
import { Failure } from "../ui/Failure";
import { Icon, type IconName } from "../ui/Icon";
import { board, inWords, lastUndoable, mayRemove, type Point, picture } from "./marks";
import { colours } from "./Shape";
import { Surface, type Tool } from "./Surface";
import { type News, useMarks } from "./useRoom";

const tools: [Tool, string, IconName][] = [
  ["pen", "Pen", "pencil"],
  ["line", "Line", "line"],
  ["rectangle", "Rectangle", "rectangle"],
  ["ellipse", "Ellipse", "ellipse"],
  ["text", "Text", "letters"],
  ["erase", "Eraser", "eraser"],
];

const button =
  "button button-quiet aria-pressed:border-accent aria-pressed:bg-accent-wash aria-pressed:text-accent";

export function Whiteboard({ room }: { room: News }) {
  const { side, status } = room;
  const { log, add, refusal } = useMarks(room);
  const marks = useMemo(() => picture(log), [log]);
  const [tool, setTool] = useState<Tool>("pen");
  const [colour, setColour] = useState<keyof typeof colours>(side === "teacher" ? "ink" : "blue");
  const [cursor, setCursor] = useState<Point>([50, side === "teacher" ? 75 : 475]);
  const words = useRef<HTMLInputElement>(null);
  const mayDraw = side === "teacher" ? status !== "ended" : status === "open" && room.may_draw;
  const last = lastUndoable(log, side);
  const removable = marks.some((mark) => mayRemove(side, mark));

  const write = (event: FormEvent) => {
    event.preventDefault();
    const text = words.current?.value.trim();
    if (!words.current || !text) return;
    add({ kind: "text", text, colour, points: cursor });
    words.current.value = "";
    setCursor([cursor[0], Math.min(cursor[1] + 75, board.height - 25)]);
  };

  return (
    <div className="grid grid-cols-1 content-start gap-2">
      {mayDraw && (
        <fieldset aria-label="Drawing tools" className="flex min-w-0 flex-wrap items-center gap-x-3">
          <div className="flex">
            {tools.map(([id, name, icon]) => (
              <button
                key={id}
                type="button"
                aria-label={name}
                title={name}
                aria-pressed={tool === id}
                className={button}
                onClick={() => setTool(id)}
              >
                <Icon name={icon} className="size-6" />
              </button>
            ))}
          </div>
          <div className="flex">
            {(Object.keys(colours) as (keyof typeof colours)[]).map((name) => (
              <button
                key={name}
                type="button"
                aria-label={`Colour: ${name}`}
                title={name}
                aria-pressed={colour === name}
                className={button}
                onClick={() => setColour(name)}
              >
                <span className={`size-5 rounded-full bg-current ${colours[name]}`} />
              </button>
            ))}
          </div>
          <div className="flex">
            <button
              type="button"
              aria-label="Undo"
              title="Undo"
              aria-disabled={!last}
              className={button}
              onClick={() => last && add({ kind: "undo", targets: [last.id] })}
            >
              <Icon name="undo" className="size-6" />
            </button>
            <button
              type="button"
              aria-disabled={!removable}
              className={button}
              onClick={() => removable && add({ kind: "clear" })}
            >
              {side === "teacher" ? "Clear" : "Clear mine"}
            </button>
          </div>
        </fieldset>
      )}
      {mayDraw && tool === "text" && (
        <form className="flex gap-2" onSubmit={write}>
          <input
            ref={words}
            aria-label="Text for the board"
            placeholder="Tap a place, type, then press Enter"
            maxLength={200}
            autoComplete="off"
            className="field mt-0"
          />
          <button type="submit" className="button">
            Write
          </button>
        </form>
      )}
      <Surface
        {...{ marks, side, colour, cursor }}
        tool={mayDraw ? tool : undefined}
        onMark={add}
        onCursor={(to) => {
          setCursor(to);
          if (!document.activeElement?.matches(":focus-visible"))
            words.current?.focus({ preventScroll: true });
        }}
      />
      {refusal && <Failure message={`That was not drawn. ${refusal}`} />}
      <details className="text-pencil">
        <summary className="cursor-pointer py-2">The board in words</summary>
        {marks.length === 0 && <p>It is empty.</p>}
        <ol className="wrap-anywhere">
          {marks.map((mark) => (
            <li key={mark.id}>
              {room[mark.author === "teacher" ? "teacher" : "learner"]}: {inWords(mark)}
            </li>
          ))}
        </ol>
      </details>
    </div>
  );
}
