import { type ChangeEvent, useRef } from "react";
import { Icon, type IconName } from "../ui/Icon";

// Some systems do not know HEIC's media type, so its endings are named too.
const accepted = "image/jpeg,image/png,image/webp,image/heic,image/heif,.heic,.heif,application/pdf";

type Props = { onChoose: (file: File) => void; iconsOnly?: boolean };

/** The camera is reached through a file input, which needs no HTTPS. Only a touch device opens it that way. */
export function PhotoButtons(props: Props) {
  return (
    <>
      <FileButton {...props} icon="camera" label="Take a photo" camera />
      <FileButton {...props} icon="photo" label="Choose a photo or PDF" />
    </>
  );
}

type ButtonProps = Props & { icon: IconName; label: string; camera?: boolean };

function FileButton({ icon, label, camera, iconsOnly, onChoose }: ButtonProps) {
  const input = useRef<HTMLInputElement>(null);

  const take = ({ target }: ChangeEvent<HTMLInputElement>) => {
    const file = target.files?.[0];
    // Otherwise the same file could not be chosen twice.
    target.value = "";
    if (file) onChoose(file);
  };

  return (
    <>
      <button
        type="button"
        title={iconsOnly ? label : undefined}
        className={`button shrink-0 ${iconsOnly ? "button-quiet" : ""} ${camera ? "not-any-pointer-coarse:hidden" : ""}`}
        onClick={() => input.current?.click()}
      >
        <Icon name={icon} className={iconsOnly ? "size-7 stroke-[1.5]" : "size-5"} />
        <span className={iconsOnly ? "sr-only" : ""}>{label}</span>
      </button>
      <input
        ref={input}
        hidden
        type="file"
        accept={camera ? "image/*" : accepted}
        capture={camera ? "environment" : undefined}
        onChange={take}
      />
    </>
  );
}
