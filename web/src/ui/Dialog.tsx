import { type ReactNode, useEffect, useId, useRef, useState } from "react";

type Props = {
  title: string;
  wide?: boolean;
  onClose: () => void;
  children: (close: () => void) => ReactNode;
};

/** A modal dialog. Closing it gives the focus back to what opened it. */
export function Dialog({ title, wide, onClose, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  useEffect(() => dialog.current?.showModal(), []);

  return (
    <dialog
      ref={dialog}
      aria-labelledby={id}
      className={`m-auto max-w-[calc(100vw-2rem)] rounded-2xl border border-rule bg-paper p-5 text-left text-ink shadow-card backdrop:bg-[#131210a0] sm:p-6 ${wide ? "w-2xl" : "w-md"}`}
      onClose={(event) => event.target === event.currentTarget && onClose()}
    >
      <h2 id={id} className="wrap-anywhere mb-3 font-medium font-serif text-2xl">
        {title}
      </h2>
      {children(() => dialog.current?.close())}
    </dialog>
  );
}

export function Cancel({ onClick, children = "Cancel" }: { onClick: () => void; children?: string }) {
  return (
    <button type="button" className="button" onClick={onClick}>
      {children}
    </button>
  );
}

/** A button that opens a dialog. */
export function Opener({
  name,
  label,
  className = "",
  ...dialog
}: Omit<Props, "onClose"> & { name: string; label?: string; className?: string }) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <button
        type="button"
        aria-label={label}
        className={`button ${className}`}
        onClick={() => setOpen(true)}
      >
        {name}
      </button>
      {open && <Dialog {...dialog} onClose={() => setOpen(false)} />}
    </>
  );
}
