import { useMutation } from "@tanstack/react-query";
import { answer, api } from "../../api/client";
import { byId, useRead } from "../../api/queries";
import { queryClient } from "../../api/queryClient";
import type { Schemas } from "../../api/types";
import { counted } from "../../ui/plural";

export type SectionProgress = Schemas["MemoryProgress"];

export function useBar(id: string, version?: unknown) {
  return useRead(["bar", id, version], () => api.GET("/api/v1/documents/{id}/progress", byId(id)));
}

export function useMark(id: string) {
  return useMutation({
    mutationFn: (body: { section: string; status: SectionProgress["status"] }) =>
      answer(api.PUT("/api/v1/documents/{id}/progress", { ...byId(id), body })),
    onSuccess: (bar) => queryClient.setQueriesData({ queryKey: ["bar", id] }, bar),
  });
}

const looks = {
  learned: "h-2.5 bg-correct",
  current: "h-4 bg-accent",
  planned: "h-2.5 border border-accent border-dashed",
  none: "h-1 bg-rule",
};

/** A book at a glance: a block for each section, and the same in words. */
export function LearningBar({ bar }: { bar: Schemas["MemoryBar"] }) {
  const sections = bar.sections.filter((section) => section.counted);
  const titled = (status: SectionProgress["status"]) =>
    bar.sections.find((each) => each.status === status)?.title;
  const confusions = sections.reduce((sum, section) => sum + section.confusions, 0);
  if (sections.length === 0) return null;
  return (
    <section aria-label="Learning bar" className="grid grid-cols-1 gap-1">
      <div
        aria-hidden="true"
        className={`flex h-4 items-center overflow-hidden ${sections.length <= 60 ? "gap-1" : ""}`}
      >
        {sections.map(({ id, status, title }) => (
          <span key={id} title={title} className={`min-w-0 flex-1 rounded-sm ${looks[status]}`} />
        ))}
      </div>
      <p role="status" className="wrap-anywhere text-pencil text-sm">
        {bar.learned} of {counted(bar.total, "section")} learned
        {titled("current") && ` · Now: ${titled("current")}`}
        {titled("planned") && ` · Planned: ${titled("planned")}`}
        {confusions > 0 && ` · Confused ${counted(confusions, "time")}`}
      </p>
    </section>
  );
}
