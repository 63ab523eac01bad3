import { useId } from "react";
import { Icon } from "../ui/Icon";
import { Parts } from "../ui/Parts";
import { Scroller } from "../ui/Scroller";
import { spoken } from "./spoken";
import type { Asked } from "./types";

type Props = { question: Asked; picked?: string; onPick?: (id: string) => void };

/** A question and its options. Once it is answered they are marked, by shape and words as well as colour. */
export function Options({ question, picked, onPick }: Props) {
  const name = useId();
  const { feedback } = question;
  return (
    <div role="radiogroup" aria-labelledby={name}>
      <Scroller className="font-serif text-lg/relaxed sm:text-xl/relaxed">
        <p id={name}>
          <Parts parts={question.prompt.parts} />
        </p>
      </Scroller>
      <div className="mt-3 grid grid-cols-[minmax(0,1fr)] gap-2">
        {question.options.map(({ id, parts }) => {
          const checked = id === (feedback?.chosen_id ?? picked);
          const mark =
            feedback && (id === feedback.right_id ? marks.right : checked ? marks.wrong : undefined);
          return (
            <label key={id} className={`${option} ${feedback ? (mark?.border ?? "border-rule") : open}`}>
              <input
                type="radio"
                name={name}
                aria-label={`${spoken(parts)} ${mark?.words ?? ""}`.trim()}
                checked={checked}
                disabled={Boolean(feedback)}
                className="size-5 shrink-0 scroll-my-44 accent-accent outline-hidden"
                onChange={() => onPick?.(id)}
              />
              <Scroller className="min-w-0 grow text-lg">
                <Parts parts={parts} />
              </Scroller>
              {mark && <Icon name={mark.icon} className={`size-6 ${mark.ink}`} />}
            </label>
          );
        })}
      </div>
    </div>
  );
}

const option = "relative flex min-h-touch items-center gap-3 rounded-xl border-2 px-3 py-1";
const open =
  "cursor-pointer border-rule outline-accent outline-offset-2 hover:border-edge has-checked:border-accent has-checked:bg-accent-wash has-[input:focus-visible]:outline-2";

const marks = {
  right: { icon: "tick", ink: "text-correct", border: "border-correct", words: "(the right answer)" },
  wrong: { icon: "cross", ink: "text-wrong", border: "border-wrong", words: "(not right)" },
} as const;
