import { useMutation } from "@tanstack/react-query";
import { useNavigate } from "react-router";
import { attempt } from "../../api/attempt";
import { answer, api } from "../../api/client";
import { queryClient } from "../../api/queryClient";
import { Composer } from "../../ui/composer/Composer";
import { useDraft } from "../../ui/composer/draft";
import { Failure } from "../../ui/Failure";
import { WhoCanRead } from "../../ui/WhoCanRead";

export function useStartChat() {
  const navigate = useNavigate();
  return async (body: { document?: string; section?: string; text?: string }) => {
    const { headers, arrived, failed } = attempt("chats", JSON.stringify(body));
    const chat = await answer(api.POST("/api/v1/chats", { body, headers })).catch(failed);
    arrived();
    queryClient.setQueryData(["chat", chat.id], chat);
    await navigate(`/study/chats/${chat.id}`);
  };
}

/** A first question, of one document or of them all. */
export function Ask({ document }: { document?: string }) {
  const draft = useDraft(`ask.${document ?? ""}`);
  const start = useStartChat();
  const asking = useMutation({
    mutationFn: (text: string) => start({ document, text }).then(() => draft.remove(text)),
  });
  return (
    <div className="grid grid-cols-1 gap-2">
      <Composer
        label="Your question"
        placeholder={document ? "Ask about this document" : "Why are leaves green?"}
        action="Ask"
        draft={draft}
        busy={asking.isPending}
        onSend={asking.mutate}
      />
      {asking.isPending && <Looking />}
      {asking.error && <Failure message={asking.error.message} />}
      <WhoCanRead study />
    </div>
  );
}

export function Looking() {
  return (
    <p role="status" className="animate-late font-serif text-lg text-pencil italic">
      Meno is reading…
    </p>
  );
}
