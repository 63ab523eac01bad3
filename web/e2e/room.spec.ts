import type { Learner } from "./harness/learner.ts";
import { startNetwork } from "./harness/network.ts";
import { becomeOwner, createClass, joinClass } from "./harness/school.ts";
import { expect, test } from "./harness/test.ts";

test.use({ flags: ["--lan"], host: "meno.test", expectedErrors: /WebSocket|ERR_|status of 403/ });

const surface = (person: Learner) => person.page.getByRole("application", { name: "Whiteboard" });
const marks = (person: Learner) => surface(person).locator("[data-mark]");
const kinds = (person: Learner) =>
  marks(person).evaluateAll((all) => all.map((mark) => mark.getAttribute("data-mark")).join(" "));

/** Drags across the board at a height, by mouse or as a finger would. */
async function drag(person: Learner, height: number, by: "mouse" | "pen" | "touch" = "mouse") {
  await surface(person).scrollIntoViewIfNeeded();
  const box = await surface(person).boundingBox();
  if (!box) throw new Error("there is no board");
  const at = (share: number) => ({
    x: box.x + box.width * share,
    y: box.y + box.height * (height + share / 5),
  });
  const device = await person.page.context().newCDPSession(person.page);
  for (const [step, share] of [0.2, 0.35, 0.5, 0.5].entries()) {
    if (by === "touch") {
      const type = (["touchStart", "touchMove", "touchMove", "touchEnd"] as const)[step] ?? "touchEnd";
      await device.send("Input.dispatchTouchEvent", { type, touchPoints: step < 3 ? [at(share)] : [] });
    } else {
      const type =
        (["mousePressed", "mouseMoved", "mouseMoved", "mouseReleased"] as const)[step] ?? "mouseReleased";
      await device.send("Input.dispatchMouseEvent", {
        type,
        ...at(share),
        button: "left",
        pointerType: by,
        force: 0.8,
        clickCount: 1,
      });
    }
  }
}

for (const way of ["a WebSocket", "polling"]) {
  test(`a teacher sits down beside a stuck learner, over ${way}`, async ({
    learner: teacher,
    another,
    meno,
  }) => {
    const network = await startNetwork(meno.url, way === "a WebSocket");
    const child = await another({
      baseURL: network.url,
      hasTouch: true,
      viewport: { width: 360, height: 740 },
      colorScheme: "dark",
    });
    const both = async (want: string) => {
      for (const person of [child, teacher]) await expect.poll(() => kinds(person)).toBe(want);
    };
    let framesSent = 0;
    child.page.on("websocket", (socket) =>
      socket.on("framesent", ({ payload }) => String(payload).includes("draw_in_room") && framesSent++),
    );

    await becomeOwner(teacher, meno.ownerLink());
    await joinClass(child, await createClass(teacher), "Ash");
    expect(await child.page.evaluate(() => isSecureContext)).toBe(false);
    await teacher.link("Now").click();
    await teacher.sees("Nobody needs you just now");
    await child.start("Solve 2x + 5 = 13");
    await child.say("2x = 18");
    await child.say("I don't know");

    await teacher.sees("Stuck");
    await teacher.button("Help Ash").click();
    await expect(teacher.button(/^Use this/)).toHaveCount(4);
    await expect(teacher.page.getByText("Pick a problem for the whiteboard")).toBeFocused();
    await teacher.audit();
    await teacher.button("Use this: similar problem 1").click();
    await teacher.sees("Waiting for Ash to join");
    await child.sees("Robin wants to help");
    await child.button("Join").click();
    await teacher.sees("Ash has joined, and can draw");

    await drag(teacher, 0.1, "pen");
    await both("pen");
    await child.button("Ellipse").click();
    await drag(child, 0.3, "touch");
    await both("pen ellipse");
    await teacher.button("Text").click();
    await teacher.submit("Write", { "Text for the board": "<b>undo the + 5</b>" });
    await expect(marks(child).last()).toHaveText("<b>undo the + 5</b>");
    await teacher.button("Rectangle").click();
    for (const key of ["Enter", "ArrowRight", "ArrowDown", "Enter"]) await surface(teacher).press(key);
    await both("pen ellipse text rectangle");
    await child.submit("Send", { "Your message": "is it 8/2?" });
    await expect(teacher.page.getByRole("log").locator("math")).toHaveCount(1);
    await child.page.setViewportSize({ width: 360, height: 740 });
    await child.page.evaluate(() => scrollTo(0, 0));
    await teacher.submit("Send", { "Your message": "Look at the 5" });
    await expect(child.button("Go to the chat")).toContainText("Look at the");
    await expect(child.button("Go to the chat")).toBeInViewport();
    await child.audit();
    await teacher.audit();

    await teacher.button("Eraser").click();
    await drag(teacher, 0.3);
    await both("pen text rectangle");
    await teacher.button("Undo").click();
    await both("pen ellipse text rectangle");

    // The learner has not heard that their drawing is off, so it is the server that refuses.
    network.cut();
    await child.sees("The connection has dropped");
    await teacher.button("Switch their drawing off").click();
    await teacher.sees("cannot draw");
    await drag(child, 0.5, "touch");
    await expect(marks(child)).toHaveCount(5);
    network.mend();
    await child.sees("That was not drawn");
    await expect(child.button("Pen")).toBeHidden();
    await both("pen ellipse text rectangle");

    await teacher.button("Switch their drawing on").click();
    await child.button("Line").click();
    await teacher.button("Clear").click();
    await both("");
    network.cut();
    await drag(child, 0.6, "touch");
    await teacher.button("Pen").click();
    await drag(teacher, 0.7);
    await meno.restart();

    await expect(marks(child)).toHaveCount(1);
    await teacher.page.reload();
    await expect(marks(teacher)).toHaveCount(1);
    await teacher.sees("Ash has joined");
    network.mend();
    for (const person of [child, teacher]) await expect(marks(person)).toHaveCount(2);
    await expect.poll(async () => (await kinds(child)) === (await kinds(teacher))).toBe(true);

    await teacher.button("End the room").click();
    await child.sees("This room has ended");
    await child.link("Back to my problem").click();
    await expect(child.replies).toHaveCount(3);
    await child.say("2x = 8");
    await expect(teacher.link("Back to the class")).toBeFocused();
    await teacher.link("Back to the class").click();
    await teacher.sees("0 to look at, 1 working");
    expect(framesSent > 0).toBe(way === "a WebSocket");
    network.stop();
  });
}
