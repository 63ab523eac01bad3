import { useId, useState } from "react";
import { Icon } from "../ui/Icon";

type Props = {
  label: string;
  help?: string;
  photos?: boolean;
  files: File[];
  onChange: (files: File[]) => void;
};

export const useFiles = () => {
  const [files, onChange] = useState<File[]>([]);
  return { files, onChange };
};

/** Gathers files in order, so that pages can be photographed one at a time. */
export function Files({ label, help, photos, files, onChange }: Props) {
  const id = useId();
  return (
    <div className="min-w-0">
      <label htmlFor={id} className="font-semibold">
        {label}
      </label>
      {help && <p className="text-pencil text-sm">{help}</p>}
      {/* The input covers the box, so that a file can be dropped anywhere on it. */}
      <div className="relative mt-1 flex min-h-16 items-center justify-center gap-2 rounded-xl border border-edge border-dashed p-3 font-medium text-accent outline-accent hover:bg-accent-wash has-focus-visible:outline-2">
        <input
          id={id}
          type="file"
          multiple
          accept={photos ? ".heic,image/*" : ".pdf,.txt,.heic,image/*"}
          className="absolute inset-0 size-full cursor-pointer opacity-0"
          onChange={({ target }) => {
            onChange([...files, ...(target.files ?? [])]);
            target.value = "";
          }}
        />
        <Icon name="camera" className="size-5" />
        {files.length > 0 ? "Add more" : photos ? "Choose a photo" : "Choose PDFs or photos"}
      </div>
      <ol className="empty:hidden">
        {files.map((file, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: a camera may give every photo one name
          <li key={index} className="flex items-center gap-2 text-sm">
            <span className="wrap-anywhere min-w-0 grow">{file.name}</span>
            <button
              type="button"
              className="button button-quiet"
              aria-label={`Remove ${file.name}`}
              onClick={() => onChange(files.filter((_, other) => other !== index))}
            >
              <Icon name="bin" className="size-4" />
            </button>
          </li>
        ))}
      </ol>
    </div>
  );
}
