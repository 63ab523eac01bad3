import { type ComponentType, lazy, Suspense } from "react";
import { Route, Routes, useLocation } from "react-router";
import { useTimeZone } from "../api/memory";
import { useStatus } from "../api/session";
import { Welcome } from "../solve/Welcome";
import { Today } from "../today/Today";
import { Waiting } from "../ui/Waiting";
import { AccountBar, isPinned } from "./AccountBar";
import { ConnectModel } from "./ConnectModel";
import { ErrorBoundary } from "./ErrorBoundary";
import { Gate } from "./Gate";
import { Header } from "./Header";
import { NotFound } from "./NotFound";

function later<Name extends string>(load: () => Promise<Record<NoInfer<Name>, ComponentType>>, name: Name) {
  const Screen = lazy(async () => ({ default: (await load())[name] as ComponentType }));
  return <Screen />;
}

// Only the first page is in the first download, which has a budget.
const waysIn = () => import("../signin/screens");
const screens = {
  solve: later(() => import("../solve/Solve"), "Solve"),
  practise: later(() => import("../practise/Practise"), "Practise"),
  study: later(() => import("../study/Study"), "Study"),
  grade: later(() => import("../grade/Grade"), "Grade"),
  teach: later(() => import("../teach/Teach"), "Teach"),
  map: later(() => import("../map/MapScreen"), "MapScreen"),
  past: later(() => import("../past/PastProblems"), "PastProblems"),
  set: later(() => import("../solve/SetProblem"), "SetProblem"),
  work: later(() => import("../work/MyWork"), "MyWork"),
  profile: later(() => import("../profile/Profile"), "Profile"),
  connect: later(() => import("../profile/Connect"), "Connect"),
  room: later(() => import("../room/Room"), "Room"),
  classes: later(() => import("../class/Classes"), "Classes"),
  class: later(() => import("../class/Class"), "Class"),
  alerts: later(() => import("../class/Alerts"), "Alerts"),
  settings: later(() => import("../settings/Settings"), "Settings"),
};
const doors = {
  "sign-in": later(waysIn, "SignIn"),
  "sign-in/return": later(waysIn, "Return"),
  "sign-up": later(waysIn, "SignUp"),
  join: later(waysIn, "Join"),
  invitation: later(waysIn, "Invitation"),
  forgot: later(waysIn, "Forgot"),
  reset: later(waysIn, "Reset"),
  verify: later(waysIn, "Verify"),
};
const summons = later(() => import("../room/Summons"), "Summons");

export function App() {
  const { pathname, hash } = useLocation();
  const account = useStatus()?.account;
  useTimeZone();
  const width = /^\/(rooms|teach|study\/chats)\/.|^\/(map|classes\/.+\/mastery)\b/.test(pathname)
    ? "max-w-7xl"
    : "max-w-sheet";
  return (
    <div
      className={`ruled mx-auto flex min-h-dvh flex-col shadow-[0_0_0_1px_var(--color-rule),0_0_2.5rem_var(--color-shadow)] print:block print:bg-none print:bg-transparent print:shadow-none ${width} ${isPinned(account) ? "[--pinned:2.25rem]" : ""}`}
    >
      <AccountBar />
      <Header />
      {account?.role === "learner" && account.classes.length > 0 && (
        <ErrorBoundary>
          <Suspense>{summons}</Suspense>
        </ErrorBoundary>
      )}
      {/* The key gives each address a fresh screen, free of the last one's state or error. A book's pages share one. */}
      <ErrorBoundary key={pathname.replace(/(\/pages)\/\d+$/, "$1") + (hash === "#main" ? "" : hash)}>
        <Suspense fallback={<Waiting>Turning the page…</Waiting>}>
          <Routes>
            <Route element={<Gate needs="way in" />}>
              <Route index element={<Today />} />
              <Route path="solve" element={<Welcome />} />
              <Route path="map/*" element={screens.map} />
              <Route path="practise/:category?" element={screens.practise} />
              <Route path="study/*" element={screens.study} />
              <Route path="teach/*" element={screens.teach} />
              <Route path="grade/*" element={screens.grade} />
              <Route path="problems" element={screens.past} />
              <Route path="problems/:id" element={screens.solve} />
              <Route path="set" element={screens.set} />
              <Route path="connect" element={screens.connect} />
            </Route>
            <Route element={<Gate needs="account" />}>
              <Route path="work" element={screens.work} />
              <Route path="profile" element={screens.profile} />
              <Route path="rooms/:id" element={screens.room} />
            </Route>
            <Route element={<Gate needs="teacher" />}>
              <Route path="classes" element={screens.classes} />
              <Route path="classes/:id/*" element={screens.class} />
              <Route path="alerts" element={screens.alerts} />
            </Route>
            <Route element={<Gate needs="owner" />}>
              <Route path="settings/*" element={screens.settings} />
            </Route>
            {Object.entries(doors).map(([path, screen]) => (
              <Route key={path} path={path} element={screen} />
            ))}
            <Route path="model" element={<ConnectModel />} />
            <Route path="*" element={<NotFound />} />
          </Routes>
        </Suspense>
      </ErrorBoundary>
    </div>
  );
}
