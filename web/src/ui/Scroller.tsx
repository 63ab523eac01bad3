import { type ReactNode, useEffect, useRef, useState } from "react";

/** Scrolls what does not fit, and only then is a stop for the Tab key. */
export function Scroller({ className = "", children }: { className?: string; children: ReactNode }) {
  const box = useRef<HTMLDivElement>(null);
  const [overflows, setOverflows] = useState(false);

  useEffect(() => {
    const element = box.current;
    if (!element || !children) return;
    const observer = new ResizeObserver(() =>
      setOverflows(element.scrollWidth > element.clientWidth || element.scrollHeight > element.clientHeight),
    );
    for (const watched of [element, ...element.children]) observer.observe(watched);
    return () => observer.disconnect();
  }, [children]);

  return (
    <div
      ref={box}
      tabIndex={overflows ? 0 : undefined}
      className={`relative overflow-auto -outline-offset-2 [scrollbar-width:thin] ${className}`}
    >
      {children}
    </div>
  );
}
