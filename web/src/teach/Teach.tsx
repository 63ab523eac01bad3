import { Route, Routes } from "react-router";
import { AsSomebody } from "../shell/AsSomebody";
import { NotFound } from "../shell/NotFound";
import { AfterConsent } from "./Consent";
import { Picker } from "./Picker";
import { Workspace } from "./Workspace";

export function Teach() {
  return (
    <AsSomebody title="Teach">
      <AfterConsent>
        <Routes>
          <Route index element={<Picker />} />
          <Route path=":exercise" element={<Workspace />} />
          <Route path="*" element={<NotFound />} />
        </Routes>
      </AfterConsent>
    </AsSomebody>
  );
}
