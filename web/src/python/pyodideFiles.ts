export const pyodideVersion = "314.0.8";

/** Their sizes unzipped, which no response gives. A test holds them to the npm package's. */
export const pyodideSizes = {
  "pyodide-lock.json": 119077,
  "pyodide.asm.mjs": 1250259,
  "pyodide.asm.wasm": 9597892,
  "pyodide.mjs": 17758,
  "python_stdlib.zip": 2545550,
};
