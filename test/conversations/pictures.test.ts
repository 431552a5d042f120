import { expect, test } from "vitest";
import { inkOf } from "../support/pictures.js";
import { World } from "../support/world.js";

const HISTORIES = [
  "acids 18/20 20 Dec, acids 19/20 21 Dec, acids 18/20 27 Dec, moles 17/20 yesterday, rates 19/20",
  "acids 17/20 30 Dec, acids 9/20 1 Jan, acids 4/20 yesterday, moles 6/20 yesterday, rates 9/20 yesterday",
];

test.each(["/topic acids", "/stats topics", "/stats workload", "/stats calendar", "/plan"])(
  "%s draws a title on opaque paper, and data that differs between two students",
  async (command) => {
    const world = await World.open();
    const pictures = [];
    for (const [index, marks] of HISTORIES.entries()) {
      const me = world.person(index + 1);
      await me.send("/topics add acids; moles; rates");
      expect((await me.send(`/log ${marks}`)).text).toContain("acids");
      await me.send("/exam add Finals in 3 weeks");
      pictures.push(await inkOf(await me.send(command)));
    }
    for (const [own, other] of [pictures, pictures.toReversed()]) {
      expect(own.seeThrough).toBe(0);
      expect(own.inTitle).toBeGreaterThan(500);
      // A key is in colour too, but it is the same for both.
      expect([...own.coloured].filter((pixel) => !other.coloured.has(pixel)).length).toBeGreaterThan(200);
    }
  },
);
