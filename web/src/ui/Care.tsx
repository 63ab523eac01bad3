/** The fixed reply to signs of harm, set apart from everything else. */
export function Care({ text }: { text: string }) {
  return (
    <p className="wrap-anywhere whitespace-pre-line rounded-xl border border-accent bg-accent-wash p-4 font-serif text-[1.0625rem]/relaxed sm:px-5 sm:text-[1.1875rem]/relaxed">
      {text}
    </p>
  );
}
