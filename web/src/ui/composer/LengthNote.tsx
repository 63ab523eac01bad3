/** Counts characters as the server does, by code point. */
export const lengthOf = (text: string) => Array.from(text).length;

const count = (n: number) => n.toLocaleString("en-GB");

/** Speaks of the limit on a message once it is near. */
export function LengthNote({ length, limit }: { length: number; limit: number }) {
  if (length < limit * 0.9) return null;
  if (length <= limit) {
    return (
      <p className="px-3 pb-2 text-pencil text-sm sm:px-4">
        {count(length)} of {count(limit)} characters
      </p>
    );
  }
  return (
    <p role="alert" className="px-3 pb-2 font-semibold text-sm text-wrong sm:px-4">
      A message can have up to {count(limit)} characters. Take out {count(length - limit)} to send this one.
    </p>
  );
}
