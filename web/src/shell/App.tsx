import { lazy, Suspense } from "react";
import { Route, Routes, useLocation } from "react-router";
import { Welcome } from "../solve/Welcome";
import { Waiting } from "../ui/Waiting";
import { ConnectModel } from "./ConnectModel";
import { ErrorBoundary } from "./ErrorBoundary";
import { Header } from "./Header";
import { NotFound } from "./NotFound";

// These bring KaTeX with them, which would put the first page over its budget.
const Solve = lazy(async () => ({ default: (await import("../solve/Solve")).Solve }));
const Practise = lazy(async () => ({ default: (await import("../practise/Practise")).Practise }));
const PastProblems = lazy(async () => ({ default: (await import("../past/PastProblems")).PastProblems }));
const SetProblem = lazy(async () => ({ default: (await import("../solve/SetProblem")).SetProblem }));

export function App() {
  const { pathname } = useLocation();
  return (
    <div className="ruled mx-auto flex min-h-dvh max-w-sheet flex-col shadow-[0_0_0_1px_var(--color-rule),0_0_2.5rem_var(--color-shadow)]">
      <Header />
      {/* The key gives each address a fresh screen, free of the last one's state or error. */}
      <ErrorBoundary key={pathname}>
        <Suspense fallback={<Waiting>Turning the page…</Waiting>}>
          <Routes>
            <Route index element={<Welcome />} />
            <Route path="practise/:category?" element={<Practise />} />
            <Route path="problems" element={<PastProblems />} />
            <Route path="problems/:id" element={<Solve />} />
            <Route path="set" element={<SetProblem />} />
            <Route path="model" element={<ConnectModel />} />
            <Route path="*" element={<NotFound />} />
          </Routes>
        </Suspense>
      </ErrorBoundary>
    </div>
  );
}
