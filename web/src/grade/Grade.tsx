import { Route, Routes } from "react-router";
import { AsSomebody } from "../shell/AsSomebody";
import { NotFound } from "../shell/NotFound";
import { Sheet, Tabs } from "../ui/Sheet";
import { HandIn } from "./HandIn";
import { Quick } from "./Quick";
import { Result } from "./Result";

function Front({ quick }: { quick?: boolean }) {
  return (
    <Sheet title="Grade" lead="Have your work marked, and see where it first goes wrong.">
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
