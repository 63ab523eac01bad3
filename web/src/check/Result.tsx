import { Card } from "../quiz/Card";
import { LookBack } from "../quiz/LookBack";
import type { Sheet } from "../quiz/types";
import { Icon } from "../ui/Icon";
import { resultWords } from "./words";

export function Result({ sheet, note, justNow }: { sheet: Sheet; note?: string; justNow: boolean }) {
  const { title, text } = resultWords(sheet);
  return (
    <Card title={title} calls={Number(justNow)}>
      <div className="mb-2 flex gap-1">
        {sheet.questions.map(({ id }, index) => (
          <Icon
            key={id}
            name="star"
            className={`size-8 stroke-1 ${index < sheet.right ? "fill-gold text-gold-ink" : "text-edge"}`}
          />
        ))}
      </div>
      <p className="font-serif text-lg">{text}</p>
      {note && <p className="mt-2 text-pencil">{note}</p>}
      <LookBack sheet={sheet} />
    </Card>
  );
}
