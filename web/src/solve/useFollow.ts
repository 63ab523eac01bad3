import { useEffect, useRef } from "react";

/**
 * Keeps the newest writing in view as the page grows, whether by a reply or by the keyboard
 * opening. A long reply stops with its first line just under the pinned heading. A part of the
 * page that the learner is busy with can stop this with `data-holds-place`.
 */
export function useFollow() {
  const page = useRef<HTMLDivElement>(null);
  const heading = useRef<HTMLDivElement>(null);

  useEffect(() => {
    const element = page.current;
    if (!element) return;
    let height = 0;
    const observer = new ResizeObserver(() => {
      const glide = height > 0 && !matchMedia("(prefers-reduced-motion: reduce)").matches;
      if (element.offsetHeight > height && !element.querySelector("[data-holds-place]")) {
        window.scrollTo({
          top: restingPlace(element, heading.current),
          behavior: glide ? "smooth" : "instant",
        });
      }
      height = element.offsetHeight;
    });
    observer.observe(element);
    return () => observer.disconnect();
  }, []);

  return { page, heading };
}

function restingPlace(page: HTMLElement, heading: HTMLElement | null): number {
  const newest = page.querySelector("[role=log] li:last-child");
  const pinned = heading && getComputedStyle(heading).position === "sticky";
  if (!newest || !pinned) return document.documentElement.scrollHeight;
  return (
    window.scrollY +
    newest.getBoundingClientRect().top -
    heading.offsetHeight -
    Number.parseFloat(getComputedStyle(heading).top)
  );
}
