import { expect, test, vi } from "vitest";
import { attempt } from "./attempt";
import { ApiError } from "./client";

const keyFor = (target: string, text: string) => attempt(target, text).headers["Idempotency-Key"];

test("a retry has the same key, and other text or another target has its own", () => {
  const key = keyFor("a", "2x =  8");
  expect(keyFor("a", "2x =  8")).toBe(key);
  expect(keyFor("b", "2x =  8")).not.toBe(key);
  expect(keyFor("a", "2x = 9")).not.toBe(key);
});

test("saying the same thing again, once it has arrived, is a new turn", () => {
  const first = attempt("c", "I don't know");
  first.arrived();
  expect(keyFor("c", "I don't know")).not.toBe(first.headers["Idempotency-Key"]);
});

test("a key is made without randomUUID, as on a plain-HTTP address", () => {
  vi.stubGlobal("crypto", { getRandomValues: crypto.getRandomValues.bind(crypto) });
  expect(keyFor("d", "x")).toMatch(/^[0-9a-f]{32}$/);
});

test.each([
  [0, true],
  [500, true],
  [409, false],
])("after status %i, the key is kept: %s", (status, kept) => {
  const first = attempt("e", "x = 4");
  expect(() => first.failed(new ApiError(status, "No."))).toThrow("No.");
  expect(keyFor("e", "x = 4") === first.headers["Idempotency-Key"]).toBe(kept);
});
