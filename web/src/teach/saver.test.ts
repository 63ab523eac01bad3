import { expect, test, vi } from "vitest";
import { ApiError } from "../api/client";
import { type Copy, saver } from "./saver";

function server() {
  const at = {
    stored: { code: "", scratch: "", revision: 0 },
    stash: undefined as Copy | undefined,
    down: false,
  };
  const ports = {
    put: vi.fn(async (copy: Copy) => {
      if (at.down) throw new ApiError(0, "Offline.");
      if (copy.revision !== at.stored.revision) throw new ApiError(409, "Changed elsewhere.");
      at.stored = { ...copy, revision: copy.revision + 1 };
      return { revision: at.stored.revision };
    }),
    get: async () => at.stored,
    stash: (copy?: Copy) => {
      at.stash = copy;
    },
  };
  return { at, ports };
}

test("what is typed during a save is saved after it", async () => {
  const { at, ports } = server();
  const tab = saver(at.stored, undefined, ports);
  tab.edit({ code: "a" });
  const first = tab.flush();
  await Promise.resolve();
  tab.edit({ code: "ab" });
  await Promise.all([first, tab.flush()]);
  expect(at.stored).toEqual({ code: "ab", scratch: "", revision: 2 });
  expect([tab.get().status, at.stash]).toEqual(["saved", undefined]);
});

test.each(["mine", "theirs"] as const)("a second tab stops, until the learner keeps %s", async (keep) => {
  const { at, ports } = server();
  const [one, two] = [saver(at.stored, undefined, ports), saver(at.stored, undefined, ports)];
  one.edit({ code: "theirs" });
  await one.flush();
  two.edit({ code: "mine" });
  await expect(two.flush()).rejects.toThrow("Changed elsewhere.");
  await expect(two.flush()).rejects.toThrow("First choose");
  expect([at.stored.code, two.get().theirs?.code]).toEqual(["theirs", "theirs"]);
  await two.settle(keep);
  expect([at.stored.code, two.get().code, two.get().status]).toEqual([keep, keep, "saved"]);
});

test("unsaved code survives a reload, and still cannot overwrite a later save", async () => {
  const { at, ports } = server();
  const tab = saver(at.stored, undefined, ports);
  at.down = true;
  tab.edit({ code: "offline" });
  await expect(tab.flush()).rejects.toThrow("Offline.");
  [at.down, at.stored] = [false, { code: "elsewhere", scratch: "", revision: 1 }];
  const reloaded = saver(at.stored, at.stash, ports);
  await expect(reloaded.flush()).rejects.toThrow("Changed elsewhere.");
  expect([reloaded.get().code, at.stored.code]).toEqual(["offline", "elsewhere"]);
});
