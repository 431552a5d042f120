import { expect, test } from "vitest";
import { inkOf, watchLettering } from "../support/pictures.js";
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

test("before an exam, the workload counts the reviews that the plan brings forward", async () => {
  const me = (await World.open()).person(1);
  await me.send("/topics add acids; moles");
  await me.send("/topics add Biology > cells");
  expect((await me.send("/stats workload")).text).toContain("0 reviews in the next 30 days");
  await me.send("/exam add Finals tomorrow");
  expect((await me.send("/stats workload")).text).toContain("3 reviews in the next 30 days");
  expect((await me.send("/stats workload Biology")).text).toContain("1 review in the next 30 days");
});

test("the workload's picture shows the limit only where it leaves room for the bars", async () => {
  const me = (await World.open()).person(1);
  await me.send("/log acids 17/20");
  const lettering = watchLettering();
  await me.send("/stats workload");
  await me.send("/topics add ion = a charged atom");
  await me.send("/stats workload");
  expect(lettering.drawn().filter((text) => text.startsWith("your limit"))).toEqual(["your limit: 3 a day"]);
});
