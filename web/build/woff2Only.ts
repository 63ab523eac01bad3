import type { Plugin } from "vite";

/** Drops KaTeX's WOFF and TrueType fallbacks, which no supported browser would fetch. */
export function woff2Only(): Plugin {
  return {
    name: "woff2-only",
    enforce: "pre",
    transform: {
      filter: { id: /katex\.css$/ },
      handler: (css) => css.replace(/,\s*url\([^)]+\.(woff|ttf)\) format\("\w+"\)/g, ""),
    },
  };
}
