import tailwind from "@tailwindcss/vite";
import react from "@vitejs/plugin-react";
import { defineConfig } from "vitest/config";
import { licences } from "./build/licences.ts";
import { woff2Only } from "./build/woff2Only.ts";

const meno = { target: `http://${process.env.MENO_ADDR ?? "127.0.0.1:6366"}` };

export default defineConfig({
  plugins: [woff2Only(), react(), tailwind(), licences("third-party-licences.txt")],
  // The content security policy allows no data: address, so no font is inlined.
  // The largest chunk is plotly, which loads only for a chart.
  build: { assetsInlineLimit: 0, chunkSizeWarningLimit: 1600, modulePreload: { polyfill: false } },
  worker: { format: "es" },
  server: { proxy: { "/api": meno, "/pyodide": meno }, fs: { allow: [".", "../internal/peer/python"] } },
  test: { include: ["src/**/*.test.ts"], unstubGlobals: true },
});
