import type { Schemas } from "../api/types";
import { Icon } from "../ui/Icon";
import { Words } from "./Words";

/** What the peer believes. Only what it has been taught is marked, since finding the wrong ones is the exercise. */
export function Beliefs({ list }: { list: Schemas["BeliefList"] }) {
  if (list.beliefs.length === 0) return <p className="text-pencil">Nothing yet. Teach Pip something!</p>;
  return (
    <ul className="grid grid-cols-1 gap-1.5">
      {list.beliefs.map(({ id, text, was, taught }) => (
        <li key={id} className="wrap-anywhere flex gap-2">
          <Icon
            name={taught ? "tick" : "bulb"}
            className={`mt-1 size-4 ${taught ? "text-correct" : "text-pencil"}`}
          />
          <p className="min-w-0">
            {was && (
              <span className="block text-pencil text-sm">
                Used to think: <Words text={was} />
              </span>
            )}
            <Words text={text} />
          </p>
        </li>
      ))}
    </ul>
  );
}
