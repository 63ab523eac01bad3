import { useNavigate } from "react-router";
import { attempt } from "../../api/attempt";
import { answer, api } from "../../api/client";
import { queryClient } from "../../api/queryClient";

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
