/** Prints the page, or an open dialog alone. */
export function Print({ primary }: { primary?: boolean }) {
  return (
    <button type="button" className={`button ${primary ? "button-primary" : ""}`} onClick={() => print()}>
      Print
    </button>
  );
}
