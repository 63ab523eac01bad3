import type { Schemas } from "../api/types";

/** A code to type or scan. It is black on white in any theme, as a scanner and a printer need. */
export function Card({ card, large }: { card: Schemas["ClassCard"]; large?: boolean }) {
  const { size, path } = card.qr;
  return (
    <div
      className={`flex break-inside-avoid flex-wrap items-center gap-x-3 rounded-xl border border-[#777] border-dashed bg-[white] p-3 text-[black] ${large ? "flex-col text-center" : ""}`}
    >
      <svg
        role="img"
        aria-label={`QR code for ${card.name}`}
        viewBox={`0 0 ${size} ${size}`}
        shapeRendering="crispEdges"
        className={large ? "w-full max-w-80" : "size-28"}
      >
        <path d={path} stroke="black" />
      </svg>
      <div className={`wrap-anywhere min-w-0 grow ${large ? "" : "basis-40"}`}>
        <p className="font-medium font-serif text-lg">{card.name}</p>
        <p
          className={`whitespace-nowrap font-bold tracking-wider ${large ? "text-4xl sm:text-6xl" : "text-xl"}`}
        >
          {card.code}
        </p>
        <p className={large ? "my-2" : "text-xs"}>Scan this, or type the code at {card.address}</p>
      </div>
    </div>
  );
}
