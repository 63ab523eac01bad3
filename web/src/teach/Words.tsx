/** Text with `code` in it. Nothing else is markup, so that 2**3 stays as it was typed. */
export function Words({ text }: { text: string }) {
  return text.split(/```\w*\n?([\s\S]+?)\n?```|`([^`\n]+)`/).map((piece, index) =>
    index % 3 === 0 || !piece ? (
      piece
    ) : (
      // biome-ignore lint/suspicious/noArrayIndexKey: the pieces of one text never move
      <code key={index} className={index % 3 === 1 ? "listing" : "snippet"}>
        {piece}
      </code>
    ),
  );
}
