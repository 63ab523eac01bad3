import { Icon } from "../ui/Icon";
import { hush, useSpeaker } from "./useSpeaker";

type Props = { text: string; personal?: string; quiet?: boolean };

export function Listen({ text, personal, quiet }: Props) {
  const { say, speaking, trouble } = useSpeaker();
  const name = speaking ? "Stop reading" : "Listen";
  return (
    <>
      <button
        type="button"
        aria-label={name}
        title={name}
        className={`button ${quiet ? "button-quiet" : ""}`}
        onClick={() => (speaking ? hush() : say(text, personal))}
      >
        <Icon name={speaking ? "stop" : "speaker"} />
        {!quiet && name}
      </button>
      {trouble && (
        <span role="alert" className="text-sm text-wrong">
          {trouble}
        </span>
      )}
    </>
  );
}
