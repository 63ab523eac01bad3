import { useEffect, useRef, useState } from "react";

/** A matplotlib figure. It goes on a canvas, since the page may load no image from a data address. */
export function Drawing({ png, label }: { png: Uint8Array<ArrayBuffer>; label: string }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [broken, setBroken] = useState<unknown>();

  useEffect(() => {
    let wanted = true;
    createImageBitmap(new Blob([png], { type: "image/png" })).then(
      (bitmap) => {
        if (wanted && canvas.current) {
          canvas.current.width = bitmap.width;
          canvas.current.height = bitmap.height;
          canvas.current.getContext("2d")?.drawImage(bitmap, 0, 0);
        }
        bitmap.close();
      },
      () => setBroken(png),
    );
    return () => {
      wanted = false;
    };
  }, [png]);

  if (broken === png) return <span className="block text-wrong">This figure could not be drawn.</span>;
  return (
    <canvas
      ref={canvas}
      role="img"
      aria-label={label ? `Figure: ${label}` : "A figure with no title"}
      className="my-2 block h-auto max-w-full rounded-lg"
    />
  );
}
