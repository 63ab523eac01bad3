// Drawn on a 24-unit square. The marks are a little uneven, as a pen makes them.
const shapes = {
  tick: "M3.5 13.2c1.9 1.3 3.5 3.3 4.7 5.8C11 12.6 15.3 7.3 21 3.8",
  ticks:
    "M1 13.5c1.5 1.2 2.7 2.9 3.6 5C6.7 13 10 8.3 14.3 5M11.7 15.3c.7.9 1.3 2 1.8 3.2C15.6 13 18.8 8.3 23 5",
  cross: "M5.5 5.2c4.6 3.9 8.9 8.4 12.8 13.8M18.8 4.8C13.6 9 9.2 13.7 5.2 19.2",
  level: "M5 9.3c4.6-.6 9.3-.7 14-.4M5.3 15.4c4.5-.6 9-.7 13.5-.4",
  query: "M7.5 8.2C7.6 2.7 17 2.6 16.8 8.2c-.1 3.6-5 3.3-4.8 7.6M12 20.2v.1",
  wave: "M3 14c2-4.5 4.5-5.5 7.5-2.5S17 16 21 10",
  star: "m12 2.5 2.9 6.2 6.7.8-5 4.7 1.3 6.7-5.9-3.3-5.9 3.3 1.3-6.7-5-4.7 6.7-.8Z",
  bulb: "M9.5 21h5M9 17.5h6c0-3.5 3.2-4.2 3.2-8.3a6.2 6.2 0 0 0-12.4 0C5.8 13.3 9 14 9 17.5Z",
  pencil: "m4 20 1-4.5L16.5 4a2.1 2.1 0 0 1 3 0l.5.5a2.1 2.1 0 0 1 0 3L8.5 19ZM14.5 6l3.5 3.5",
  bookmark: "M6.5 3.5h11v17L12 16.3l-5.5 4.2Z",
  flag: "M5.5 21V4c5-2.5 8 2.5 13.5 0v9.5c-5.5 2.5-8.5-2.5-13.5 0",
  alert: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18ZM12 7.5v5.3M12 16.3v.1",
  keypad:
    "M5 5h14a2.5 2.5 0 0 1 2.5 2.5v9A2.5 2.5 0 0 1 19 19H5a2.5 2.5 0 0 1-2.5-2.5v-9A2.5 2.5 0 0 1 5 5ZM6.5 9h.1M10.2 9h.1M13.8 9h.1M17.4 9h.1M6.5 12.2h.1M10.2 12.2h.1M13.8 12.2h.1M17.4 12.2h.1M8.5 15.6h7",
  camera:
    "M4.5 7h3L9 4.5h6L16.5 7h3a2 2 0 0 1 2 2v8.5a2 2 0 0 1-2 2h-15a2 2 0 0 1-2-2V9a2 2 0 0 1 2-2ZM12 9.5a3.5 3.5 0 1 0 0 7 3.5 3.5 0 0 0 0-7Z",
  photo:
    "M5 4.5h14a2 2 0 0 1 2 2v11a2 2 0 0 1-2 2H5a2 2 0 0 1-2-2v-11a2 2 0 0 1 2-2ZM3.5 17l5-5.5 4.5 5 3-3 4.5 4.5M15.8 9h.1",
  left: "M19 12H5M11 6l-6 6 6 6",
  right: "M5 12h14M13 6l6 6-6 6",
  erase: "M9 5.5h12v13H9L2.5 12ZM12 9.5l5 5M17 9.5l-5 5",
  fraction: "M9 2.5h6v6H9ZM5 12h14M9 15.5h6v6H9Z",
  power: "M3.5 10.5h10v10h-10ZM16.5 3.5h5v5h-5Z",
  squared: "M3.5 10.5h10v10h-10ZM16.8 4.6c.5-2.7 4.6-2.3 4.2.3-.2 1.5-2.7 2.7-4.2 4.6h4.6",
  root: "m3 13.5 2.5-1.5L9 20l4.5-15.5H21",
  less: "M18 6 6 12l12 6",
  more: "m6 6 12 6-12 6",
  atMost: "M18 4.5 6 10l12 5.5M6 19.5h12",
  atLeast: "M6 4.5 18 10 6 15.5M6 19.5h12",
  space: "M3 11v4h18v-4",
  bin: "M4.5 7h15M9.5 7V4h5v3M6.5 7l.9 13h9.2l.9-13M10.2 11v5.5M13.8 11v5.5",
  line: "M4.5 19.5 19.5 4.5",
  rectangle: "M4 6h16v12H4Z",
  ellipse: "M12 5.5c-5 0-9 2.9-9 6.5s4 6.5 9 6.5 9-2.9 9-6.5-4-6.5-9-6.5Z",
  letters: "M5.5 7.5V5h13v2.5M12 5v14M9 19h6",
  eraser: "M20 20H9l-5-5L14.5 4.5l6.5 6.5-9 9M8.5 10.5 15 17",
  undo: "M8.5 5 4 9.5 8.5 14M4 9.5h10.5a5 5 0 0 1 0 10H10",
  microphone: "M12 3a3 3 0 0 0-3 3v5a3 3 0 0 0 6 0V6a3 3 0 0 0-3-3ZM5.5 11a6.5 6.5 0 0 0 13 0M12 17.5V21",
  speaker: "M4 9.5v5h3.5L12 19V5L7.5 9.5ZM15.5 9a4.2 4.2 0 0 1 0 6M18 6a8.5 8.5 0 0 1 0 12",
  stop: "M6.5 6.5h11v11h-11Z",
  moon: "M20 14.2A8.3 8.3 0 0 1 9.8 4 8.3 8.3 0 1 0 20 14.2Z",
  sun: "M12 8a4 4 0 1 0 0 8 4 4 0 0 0 0-8ZM12 2.5v2M12 19.5v2M2.5 12h2M19.5 12h2M5.3 5.3l1.4 1.4M17.3 17.3l1.4 1.4M5.3 18.7l1.4-1.4M17.3 6.7l1.4-1.4",
};

export type IconName = keyof typeof shapes;

/** Decoration only: words for it go beside it. */
export function Icon({ name, className = "size-5" }: { name: IconName; className?: string }) {
  return (
    <svg
      aria-hidden="true"
      viewBox="0 0 24 24"
      fill="none"
      stroke="currentColor"
      strokeWidth={1.8}
      strokeLinecap="round"
      strokeLinejoin="round"
      className={`shrink-0 overflow-visible ${className}`}
    >
      <path d={shapes[name]} pathLength={1} />
    </svg>
  );
}
