import { Link } from "react-router";
import type { Message } from "../api/types";
import { Care } from "../ui/Care";
import { Icon } from "../ui/Icon";
import { Parts } from "../ui/Parts";
import { Row } from "../ui/Row";
import { Scroller } from "../ui/Scroller";
import { Listen } from "../voice/Listen";

const hints = ["A nudge", "The method", "A worked example", "One step done for you"];
const sources = { engine: "Built-in tutor", model: "Worded by an AI model" };

type Props = { message: Message; fresh: boolean; showSource: boolean; latest?: boolean };

/** What the tutor said, in print. A hint is boxed and named. */
export function TutorLine({ message, fresh, showSource, latest }: Props) {
  const { hint_level: level, source, easier_id: easier } = message;
  const margin = level ? <Icon name="bulb" className="mt-3 size-6 text-gold-ink sm:size-7" /> : null;
  if (message.care) {
    return (
      <Row>
        <span className="sr-only">Meno says: </span>
        <Care text={message.text} />
      </Row>
    );
  }

  return (
    <Row margin={margin} className={fresh ? "motion-safe:animate-rise" : ""}>
      <span className="sr-only">Meno says: </span>
      {latest && (
        <span className="float-right flex flex-col items-end" aria-live="off">
          <Listen quiet text={message.text} />
        </span>
      )}
      <div className={level ? "rounded-lg bg-gold-wash px-3 pt-3 pb-2 sm:px-4" : ""}>
        {level ? (
          <p className="caption text-gold-ink">
            Hint {level} · {hints[level - 1]}
          </p>
        ) : null}
        <Scroller className="font-serif text-[1.0625rem]/relaxed sm:text-[1.1875rem]/relaxed">
          <Parts parts={message.parts} />
        </Scroller>
      </div>
      {showSource && source && (
        <p className={`text-pencil text-xs ${level ? "mt-1" : ""}`}>{sources[source]}</p>
      )}
      {easier && (
        <Link to={`/problems/${easier}`} className="button button-primary mt-2">
          Open the new problem <Icon name="right" />
        </Link>
      )}
    </Row>
  );
}
