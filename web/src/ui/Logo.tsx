/** The figure that Socrates draws in the Meno: a square, and the one on its diagonals. */
export function Logo({ className }: { className: string }) {
  return (
    <svg
      aria-hidden="true"
      viewBox="0 0 32 32"
      stroke="currentColor"
      strokeLinejoin="round"
      className={className}
    >
      <rect x={2} y={2} width={28} height={28} rx={2} fill="none" strokeWidth={2} />
      <path d="M16 2 30 16 16 30 2 16Z" fill="currentColor" />
      <path d="M16 3v26M3 16h26" className="stroke-paper" strokeWidth={1.5} />
    </svg>
  );
}
