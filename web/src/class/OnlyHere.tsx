/** Warns that an address, which is about to be handed out, leads nowhere from another device. */
export function OnlyHere({ address, children }: { address: string; children: string }) {
  if (!/\/\/(127\.|localhost|\[::1\])/.test(address)) return null;
  return (
    <p className="card border-gold print:hidden">
      {children} on this computer only. For other devices, start Meno with{" "}
      <code className="whitespace-nowrap">meno serve --lan</code> and come back here.
    </p>
  );
}
