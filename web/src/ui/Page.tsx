import { type ReactNode, useEffect, useRef, useState } from "react";
import { useLocation } from "react-router";
import { Footer } from "./Footer";

type Props = { title: string; footer?: boolean; children: ReactNode };

/** One screen. Arriving by a link starts at its top, for the eye and for a screen reader. */
export function Page({ title, footer = true, children }: Props) {
  const main = useRef<HTMLElement>(null);
  // Settled on arrival: a screen that notes a choice in its address has not been arrived at again.
  const [arrivedByLink] = useState(useLocation().key !== "default");

  useEffect(() => {
    document.title = `${title} · Meno`;
  }, [title]);

  useEffect(() => {
    if (!arrivedByLink) return;
    window.scrollTo(0, 0);
    if (!main.current?.contains(document.activeElement)) main.current?.focus({ preventScroll: true });
  }, [arrivedByLink]);

  return (
    <>
      <main id="main" ref={main} tabIndex={-1} className="grow">
        {children}
      </main>
      {footer && <Footer />}
    </>
  );
}
