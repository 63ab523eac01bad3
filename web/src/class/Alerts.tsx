import { Link, useSearchParams } from "react-router";
import { api } from "../api/client";
import { byId, change, usePages } from "../api/queries";
import { Action } from "../ui/form/Action";
import { Check } from "../ui/form/Field";
import { Item, Paged } from "../ui/Loaded";
import { Badge, Buttons, Sheet } from "../ui/Sheet";
import { moment } from "../ui/time";

export function Alerts() {
  const [search, setSearch] = useSearchParams();
  const filter = { learner: search.get("learner") ?? undefined, acknowledged: search.has("acknowledged") };
  const query = usePages(
    ["alerts", filter],
    (cursor) => api.GET("/api/v1/alerts", { params: { query: { ...filter, cursor } } }),
    15_000,
  );

  return (
    <Sheet
      title="Safety alerts"
      lead="When Meno sees signs of self-harm or abuse in a message, it replies with a helpline and tells you here. It can be wrong, and it misses things. Acknowledge an alert once somebody has acted on it."
    >
      <div className="grid grid-cols-1 gap-3">
        <Buttons>
          <Check
            label="Show acknowledged ones"
            checked={filter.acknowledged}
            onChange={({ target }) =>
              setSearch({
                ...(filter.learner && { learner: filter.learner }),
                ...(target.checked && { acknowledged: "" }),
              })
            }
          />
          {filter.learner && (
            <Link to="/alerts" className="link ml-auto">
              Show everyone’s
            </Link>
          )}
        </Buttons>
        <Paged
          query={query}
          empty={`${filter.acknowledged ? "None has been acknowledged" : "No alerts are open"}${filter.learner ? " for this learner" : ""}.`}
        >
          {({ alerts }) =>
            alerts.map((alert) => (
              <Item
                key={alert.id}
                buttons={
                  !alert.acknowledged_at && (
                    <Action
                      className="button-primary"
                      run={() => change(api.POST("/api/v1/alerts/{id}/acknowledgement", byId(alert.id)))}
                    >
                      Acknowledge
                    </Action>
                  )
                }
              >
                <p>
                  <span className="mr-2 font-semibold text-lg">
                    {alert.learner || `A guest (${alert.learner_id.slice(-6)})`}
                  </span>
                  <Badge tone={alert.acknowledged_at ? "plain" : "wrong"}>
                    {alert.concern === "abuse" ? "Abuse" : "Self-harm"}
                  </Badge>
                </p>
                <blockquote className="my-2 whitespace-pre-line border-rule border-l-4 pl-3 font-serif text-lg">
                  {alert.text}
                </blockquote>
                <p className="text-pencil text-sm">
                  {moment(alert.raised_at)}
                  {alert.acknowledged_at && ` · acknowledged ${moment(alert.acknowledged_at)}`}
                  {alert.acknowledged_by && ` by ${alert.acknowledged_by}`}{" "}
                  {alert.problem_id && (
                    <Link to={`/classes/${alert.class_id}/records/${alert.problem_id}`} className="link ml-2">
                      Read the conversation
                    </Link>
                  )}
                </p>
              </Item>
            ))
          }
        </Paged>
      </div>
    </Sheet>
  );
}
