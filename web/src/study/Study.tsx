import { Route, Routes } from "react-router";
import { AsSomebody } from "../shell/AsSomebody";
import { NotFound } from "../shell/NotFound";
import { BookScreen } from "./book/BookScreen";
import { ChatScreen } from "./chat/ChatScreen";
import { Home } from "./Home";
import { LessonScreen } from "./lesson/LessonScreen";
import { QuizScreen } from "./quiz/QuizScreen";
import { Review } from "./Review";

export function Study() {
  return (
    <AsSomebody title="Study">
      <Routes>
        <Route path=":tab?" element={<Home />} />
        <Route path="review" element={<Review />} />
        <Route path="documents/:id/:tab?/:page?" element={<BookScreen />} />
        <Route path="chats/:id" element={<ChatScreen />} />
        <Route path="lessons/:id" element={<LessonScreen />} />
        <Route path="quizzes/:id" element={<QuizScreen />} />
        <Route path="*" element={<NotFound />} />
      </Routes>
    </AsSomebody>
  );
}
