import { api } from "../api/client";
import { usePractise } from "../api/memory";
import { useRead } from "../api/queries";
import { Action } from "../ui/form/Action";
import { Icon } from "../ui/Icon";
import { Row } from "../ui/Row";

/** Offers a way back to a weak skill that this one builds on. It is only an offer, so a failure to load it shows nothing. */
export function Foundation({ skill }: { skill: string }) {
  const { data } = useRead(["concept", skill], () =>
    api.GET("/api/v1/map/concept", { params: { query: { concept: skill } } }),
  );
  const practise = usePractise();
  const weak = data?.neighbours.find(
    ({ kind, inward, state }) => kind === "prerequisite" && inward && state === "weak",
  );
  if (!weak) return null;
  return (
    <Row className="py-2" margin={<Icon name="undo" className="mt-2.5 size-6 text-accent" />}>
      <div className="flex flex-wrap items-center gap-x-4 gap-y-2">
        <p className="min-w-0 grow basis-48 font-serif">
          This builds on <b>{weak.name}</b>, which you have found hard too.
        </p>
        <Action run={() => practise(weak)}>Practise that first</Action>
      </div>
    </Row>
  );
}
