import type { State } from "../api/memory";
import type { Schemas } from "../api/types";

export type Concept = Schemas["MemoryNode"];
export type Relation = Schemas["MemoryEdge"];
export type Concepts = Pick<Schemas["MemoryMap"], "concepts" | "relations">;
export type Filter = { text?: string; group?: string; state?: string; around?: string };

const urgency: State[] = ["weak", "due", "learning", "mastered", "new"];
const fold = (text: string) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().trim();

/** Some concepts, and then their neighbours in rings, up to so many steps away. */
function spread({ concepts, relations }: Concepts, from: Concept[], steps: number): Concept[] {
  const byId = new Map(concepts.map((concept) => [concept.id, concept]));
  const reached = new Set(from.map(({ id }) => id));
  for (let step = 0; step < steps; step++) {
    const ring = relations.filter((r) => reached.has(r.from) !== reached.has(r.to));
    for (const r of ring) reached.add(r.from).add(r.to);
  }
  return [...reached].flatMap((id) => byId.get(id) ?? []);
}

/** The concepts that pass a filter, in the order in which they are shown. With none, the learner's own come first, then their neighbours. */
export function choose(map: Concepts, { text = "", group, state, around }: Filter): Concept[] {
  const centre = map.concepts.find(({ id }) => id === around);
  if (centre) return spread(map, [centre], 2);
  const wanted = fold(text);
  if (wanted || group || state) {
    return map.concepts.filter(
      (c) =>
        (!wanted || fold(c.name).includes(wanted)) &&
        (!group || c.groups.includes(group)) &&
        (!state || c.state === state),
    );
  }
  const begun = map.concepts
    .filter((c) => c.state !== "new")
    .sort((a, b) => urgency.indexOf(a.state) - urgency.indexOf(b.state));
  return [...new Set([...spread(map, begun, 2), ...map.concepts])];
}
