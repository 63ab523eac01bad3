import { Route, Routes } from "react-router";
import { useClass } from "../../class/context";
import { Tabs } from "../../ui/Sheet";
import { ExerciseFile } from "./ExerciseFile";
import { ExerciseFiles } from "./ExerciseFiles";
import { Log } from "./Log";
import { Logs } from "./Logs";
import { Research } from "./Research";
import { SetExercises } from "./SetExercises";

/** A class's side of Teach. */
export default function Python() {
  const base = `${useClass().base}/python`;
  const tabs = {
    [base]: "Set exercises",
    [`${base}/logs`]: "Logs",
    [`${base}/files`]: "Your own exercises",
    [`${base}/research`]: "Research",
  };
  return (
    <>
      <div className="-mt-3 text-sm">
        <Tabs label="Python" to={tabs} />
      </div>
      <Routes>
        <Route index element={<SetExercises />} />
        <Route path="logs" element={<Logs />} />
        <Route path="logs/:session" element={<Log />} />
        <Route path="files" element={<ExerciseFiles />} />
        <Route path="files/:exercise" element={<ExerciseFile />} />
        <Route path="research" element={<Research />} />
      </Routes>
    </>
  );
}
