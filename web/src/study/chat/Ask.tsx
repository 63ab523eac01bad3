import { useMutation } from "@tanstack/react-query";
import { Composer } from "../../ui/composer/Composer";
import { useDraft } from "../../ui/composer/draft";
import { Failure } from "../../ui/Failure";
import { WhoCanRead } from "../../ui/WhoCanRead";
import { useStartChat } from "./start";

/** A first question, of one document or of them all. */
export function Ask({ document }: { document?: string }) {
  const draft = useDraft(`ask.${document ?? ""}`);
  const start = useStartChat();
  const asking = useMutation({
    mutationFn: (text: string) => start({ document, text }).then(() => draft.remove(text)),
  });
  return (
    <div className="grid grid-cols-1 gap-2">
      <div className="max-sm:-ml-margin">
        <Composer
          label="Your question"
          placeholder={document ? "Ask about this book" : "Why are leaves green?"}
          action="Ask"
          draft={draft}
          busy={asking.isPending}
          onSend={asking.mutate}
        />
      </div>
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
