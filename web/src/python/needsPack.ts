/** NeedsPack, in internal/peer/python, has the same pattern. */
const packImport =
  /^(?:[^#"'\n]*[;:])?[ \t]*(?:from[ \t]+|import[ \t]+(?:[\w. \t]+,[ \t]*)*)(?:numpy|pandas|matplotlib|mpl_toolkits|pylab|seaborn|plotly)\b/m;

const mentions = {
  numpy: /\bnumpy\b/,
  pandas: /\b(pandas|plotly)\b/,
  // A DataFrame draws with it, and the program has no import to show for that.
  matplotlib: /\b(matplotlib|mpl_toolkits|pylab|plotting)\b|\.(plot|hist|boxplot)\b/,
  seaborn: /\bseaborn\b/,
  plotly: /\bplotly\b/,
};

/** The libraries of the pack that code may use, so that the rest need not be downloaded. */
export function librariesFor(code: string): string[] {
  if (!packImport.test(code)) return [];
  return Object.entries(mentions).flatMap(([name, pattern]) => (pattern.test(code) ? [name] : []));
}
