import { useEffect, useEffectEvent, useState } from "react";

/** Takes a file that is pasted or dropped anywhere on the page. It returns whether one is being dragged over. */
export function useIncomingFile(onFile: (file: File) => void): boolean {
  const [dragging, setDragging] = useState(false);
  const take = useEffectEvent(onFile);

  useEffect(() => {
    const paste = (event: ClipboardEvent) => {
      const file = event.clipboardData && pastedFile(event.clipboardData);
      if (!file) return;
      event.preventDefault();
      take(file);
    };
    const over = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      setDragging(true);
    };
    const leave = (event: DragEvent) => {
      if (!event.relatedTarget) setDragging(false);
    };
    const drop = (event: DragEvent) => {
      setDragging(false);
      const file = event.dataTransfer?.files[0];
      if (!file) return;
      event.preventDefault();
      take(file);
    };

    const listening = new AbortController();
    const { signal } = listening;
    window.addEventListener("paste", paste, { signal });
    window.addEventListener("dragover", over, { signal });
    window.addEventListener("dragleave", leave, { signal });
    window.addEventListener("drop", drop, { signal });
    return () => listening.abort();
  }, []);

  return dragging;
}

/**
 * Word processors put a picture of copied text beside the text itself, and then the text is what
 * was meant. File managers put only the file's name there, and browsers its address.
 */
export function pastedFile<F extends { name: string }>(clipboard: {
  files: ArrayLike<F>;
  getData: (format: string) => string;
}): F | undefined {
  const file = clipboard.files[0];
  const text = clipboard.getData("text/plain").trim();
  return file && (!text || text.includes(file.name) || /^\w+:\/\/\S+$/.test(text)) ? file : undefined;
}
