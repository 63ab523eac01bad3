import { Link, Route, Routes } from "react-router";
import { teaches, useStatus } from "../api/session";
import { AsSomebody } from "../shell/AsSomebody";
import { NotFound } from "../shell/NotFound";
import { Sheet, Tabs } from "../ui/Sheet";
import { HandIn } from "./HandIn";
import { Quick } from "./Quick";
import { Result } from "./Result";

function Front({ quick }: { quick?: boolean }) {
  const account = useStatus()?.account;
  return (
    <Sheet title="Grade" lead="Have your work marked, and see where it first goes wrong.">
      {teaches(account) && (
        <p className="text-pencil">
          To mark a whole set of papers, open one of{" "}
          <Link to="/classes" className="link">
            your classes
          </Link>{" "}
          and choose Marking.
        </p>
      )}
      <Tabs label="Grade" to={{ "/grade": "A whole paper", "/grade/one": "One question" }} />
      {quick ? <Quick /> : <HandIn />}
    </Sheet>
  );
}

export function Grade() {
  return (
    <AsSomebody title="Grade">
      <Routes>
        <Route index element={<Front />} />
        <Route path="one" element={<Front quick />} />
        <Route path="papers/:id" element={<Result />} />
        <Route path="*" element={<NotFound />} />
      </Routes>
    </AsSomebody>
  );
}
