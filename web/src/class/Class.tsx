import { lazy } from "react";
import { Link, Navigate, Route, Routes, useParams } from "react-router";
import { api } from "../api/client";
import { byId, useRead } from "../api/queries";
import { SetScreen } from "../grade/sets/SetScreen";
import { Sets } from "../grade/sets/Sets";
import { Loaded } from "../ui/Loaded";
import { Badge, Sheet, Tabs } from "../ui/Sheet";
import { Assignments } from "../work/Assignments";
import { NewWork } from "../work/NewWork";
import { Progress } from "../work/Progress";
import { Appeals } from "./Appeals";
import { Board } from "./Board";
import { Cards } from "./Cards";
import { Charts } from "./Charts";
import { ClassSettings } from "./ClassSettings";
import { ClassContext, wordings } from "./context";
import { Import } from "./Import";
import { Learners } from "./Learners";
import { HeatMap, LearnerMap } from "./Mastery";
import { Records } from "./Records";
import { Transcript } from "./Transcript";

const Python = lazy(() => import("../teach/class/Python"));

export function Class() {
  const { id = "", "*": rest = "" } = useParams();
  const query = useRead(["class", id], () => api.GET("/api/v1/classes/{id}", byId(id)));
  const shown = query.data;
  if (!shown) {
    return (
      <Sheet title="Class">
        <Loaded query={query}>{() => null}</Loaded>
        {query.error && (
          <Link to="/classes" className="link justify-self-start">
            See your classes
          </Link>
        )}
      </Sheet>
    );
  }

  const base = `/classes/${id}`;
  const tabs = {
    [base]: "Now",
    [`${base}/learners`]: wordings[shown.kind].Learners,
    [`${base}/work`]: "Work",
    [`${base}/marking`]: "Marking",
    [`${base}/python`]: "Python",
    [`${base}/mastery`]: "Mastery",
    [`${base}/charts`]: "Charts",
    [`${base}/records`]: "Records",
    [`${base}/manage`]: "Manage",
  };
  const heading = (
    <>
      {shown.name} {shown.sample && <Badge tone="gold">Sample: scripted learners</Badge>}{" "}
      {shown.archived && <Badge>Archived</Badge>}
    </>
  );
  return (
    <Sheet title={`${tabs[`${base}/${rest.split("/")[0]}`] ?? "Now"} · ${shown.name}`} heading={heading}>
      <Tabs label={shown.name} to={tabs} />
      <ClassContext value={shown}>
        <Routes>
          <Route
            index
            element={
              <>
                <Board />
                <Appeals />
              </>
            }
          />
          <Route path="learners" element={<Learners />} />
          <Route path="learners/import" element={<Import />} />
          <Route path="learners/cards" element={<Cards />} />
          <Route path="work" element={<Assignments />} />
          <Route path="work/new" element={<NewWork />} />
          <Route path="work/:assignment" element={<Progress />} />
          <Route path="marking" element={<Sets />} />
          <Route path="marking/:set/:tab?" element={<SetScreen />} />
          <Route path="python/*" element={<Python />} />
          <Route path="mastery" element={<HeatMap />} />
          <Route path="mastery/:learner" element={<LearnerMap />} />
          <Route path="charts" element={<Charts />} />
          <Route path="records" element={<Records />} />
          <Route path="records/:problem" element={<Transcript />} />
          <Route path="manage" element={<ClassSettings />} />
          <Route path="*" element={<Navigate to={base} replace />} />
        </Routes>
      </ClassContext>
    </Sheet>
  );
}
