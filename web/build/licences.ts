import { readFileSync } from "node:fs";
import type { Plugin } from "vite";

/** Vite lists the packages that it bundles as code. These arrive through style sheets. */
const stylePackages = [
  "@fontsource-variable/atkinson-hyperlegible-next",
  "@fontsource-variable/literata",
  "tailwindcss",
];

/** KaTeX's package has only its code's licence. This is the notice inside its font files. */
const katexFonts = `
## KaTeX fonts (OFL-1.1)

Copyright (c) 2009-2010, Design Science, Inc. (www.mathjax.org)
Copyright (c) 2014-2018 Khan Academy (www.khanacademy.org),
with each KaTeX_* family name as a Reserved Font Name.

This Font Software is licensed under the SIL Open Font License, Version 1.1, given in full above.
`;

/** Emits one text file with the licence of every package and font that the app ships. */
export function licences(fileName: string): Plugin {
  return {
    name: "licences",
    config: () => ({ build: { license: { fileName } } }),
    generateBundle: {
      order: "post",
      handler(_, bundle) {
        const file = bundle[fileName];
        if (file?.type !== "asset") return this.error(`Vite did not emit ${fileName}`);
        file.source = [file.source, ...stylePackages.map(notice), katexFonts].join("");
      },
    },
  };
}

function notice(name: string): string {
  const read = (file: string) => readFileSync(`node_modules/${name}/${file}`, "utf8");
  const { version, license } = JSON.parse(read("package.json"));
  return `\n## ${name} - ${version} (${license})\n\n${read("LICENSE").trim()}\n`;
}
