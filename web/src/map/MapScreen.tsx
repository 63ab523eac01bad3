import { useQuery } from "@tanstack/react-query";
import { Link, Route, Routes, useSearchParams } from "react-router";
import { answer, api } from "../api/client";
import { usePractise } from "../api/memory";
import { AsSomebody } from "../shell/AsSomebody";
import { NotFound } from "../shell/NotFound";
import { Action } from "../ui/form/Action";
import { Loaded } from "../ui/Loaded";
import { Sheet, Tabs } from "../ui/Sheet";
import { Atlas } from "./Atlas";
import { Conversations } from "./Conversations";
import { Detail } from "./Detail";

const tabs = <Tabs label="Map" to={{ "/map": "Concepts", "/map/memory": "Memory of chats" }} />;

export function MapScreen() {
  return (
    <AsSomebody title="Map">
      <Routes>
        <Route
          index
          element={
            <Sheet title="Map">
              {tabs}
              <OwnMap />
            </Sheet>
          }
        />
        <Route
          path="memory"
          element={
            <Sheet title="Memory of chats" heading="Map">
              {tabs}
              <Conversations />
            </Sheet>
          }
        />
        <Route path="*" element={<NotFound />} />
      </Routes>
    </AsSomebody>
  );
}

function OwnMap() {
  const document = useSearchParams()[0].get("document") ?? undefined;
  const query = useQuery({
    queryKey: ["map", document],
    queryFn: () => answer(api.GET("/api/v1/map", { params: { query: { document } } })),
    refetchInterval: ({ state }) => (state.data?.drawing ? 1000 : false),
    gcTime: 0,
  });
  return (
    <Loaded query={query}>
      {(map) => (
        <>
          {document && (
            <p className="text-pencil">
              Only the concepts of {map.groups[0]?.within ?? "one document"}.{" "}
              <Link to="/map" className="link">
                See the whole map
              </Link>
            </p>
          )}
          <Atlas map={map} panel={(id, open) => <OwnConcept id={id} open={open} />} />
        </>
      )}
    </Loaded>
  );
}

function OwnConcept({ id, open }: { id: string; open: (id: string) => void }) {
  const practise = usePractise();
  const query = useQuery({
    queryKey: ["concept", id],
    queryFn: () => answer(api.GET("/api/v1/map/concept", { params: { query: { concept: id } } })),
    gcTime: 0,
  });
  return (
    <Loaded query={query}>
      {(concept) => (
        <Detail concept={concept} open={open}>
          <Action key={id} className="button-primary" run={() => practise(concept)}>
            Practise this
          </Action>
        </Detail>
      )}
    </Loaded>
  );
}
