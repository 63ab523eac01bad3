import { useMutation } from "@tanstack/react-query";
import { useEffect } from "react";
import { Route, Routes } from "react-router";
import { ensureAccount, useStatusQuery } from "../api/session";
import { NotFound } from "../shell/NotFound";
import { Loaded } from "../ui/Loaded";
import { Sheet } from "../ui/Sheet";
import { BookScreen } from "./book/BookScreen";
import { ChatScreen } from "./chat/ChatScreen";
import { Home } from "./Home";
import { LessonScreen } from "./lesson/LessonScreen";
import { QuizScreen } from "./quiz/QuizScreen";

/** The library is each person's own, so a visitor is made a guest on the way in. */
export function Study() {
  const status = useStatusQuery();
  const { mutate, error } = useMutation({ mutationFn: ensureAccount });
  const signedIn = status.data?.signed_in;
  useEffect(() => {
    if (signedIn === false) mutate();
  }, [signedIn, mutate]);

  if (!signedIn) {
    const refetch = () => (error ? mutate() : status.refetch());
    return (
      <Sheet title="Study">
        <Loaded query={{ data: undefined, error: error ?? status.error, refetch }}>{() => null}</Loaded>
      </Sheet>
    );
  }
  return (
    <Routes>
      <Route path=":tab?" element={<Home />} />
      <Route path="documents/:id/:tab?/:page?" element={<BookScreen />} />
      <Route path="chats/:id" element={<ChatScreen />} />
      <Route path="lessons/:id" element={<LessonScreen />} />
      <Route path="quizzes/:id" element={<QuizScreen />} />
      <Route path="*" element={<NotFound />} />
    </Routes>
  );
}
