import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { useParams } from "react-router";
import { answer, api } from "../../api/client";
import { byId } from "../../api/queries";
import { queryClient } from "../../api/queryClient";
import type { Schemas } from "../../api/types";
import { Care } from "../../ui/Care";
import { Loaded } from "../../ui/Loaded";
import { Sheet } from "../../ui/Sheet";
import { WhoCanRead } from "../../ui/WhoCanRead";
import { Asking, type Given } from "./Asking";
import { ReportCard } from "./ReportCard";

export function QuizScreen() {
  const { id = "" } = useParams();
  const query = useQuery({
    queryKey: ["quiz", id],
    queryFn: () => answer(api.GET("/api/v1/quizzes/{id}", byId(id))),
    refetchInterval: ({ state }) =>
      state.data?.comment_awaited
        ? 1500
        : Boolean(state.data?.questions.some(({ feedback }) => feedback?.appealed)) && 5000,
  });
  return (
    <Sheet title={query.data?.title ?? "Quiz"}>
      <Loaded query={query}>{(quiz) => <Sitting quiz={quiz} />}</Loaded>
    </Sheet>
  );
}

function Sitting({ quiz }: { quiz: Schemas["Quiz"] }) {
  // The question whose mark is being read, though the server has moved on.
  const [held, setHeld] = useState<number>();
  const [moved, setMoved] = useState(false);
  const index = held ?? quiz.questions.length - 1;
  const question = quiz.questions[index];
  if (!question || (quiz.report && held === undefined)) return <ReportCard quiz={quiz} focus={moved} />;

  const send = async (given: Given) => {
    setHeld(index);
    const body = { question_id: question.id, ...given };
    queryClient.setQueryData(
      ["quiz", quiz.id],
      await answer(api.POST("/api/v1/quizzes/{id}/answers", { ...byId(quiz.id), body })),
    );
  };
  const next = () => {
    setHeld(undefined);
    setMoved(true);
  };
  return (
    <>
      <Asking
        key={question.id}
        question={question}
        number={index + 1}
        total={quiz.total}
        focus={moved}
        send={send}
        next={next}
      />
      <div role="status" className="empty:hidden">
        {quiz.care && <Care text={quiz.care} />}
      </div>
      <WhoCanRead study />
    </>
  );
}
