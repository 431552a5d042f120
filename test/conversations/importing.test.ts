import { writeFileSync } from "node:fs";
import { join } from "node:path";
import iconv from "iconv-lite";
import { describe, expect, test } from "vitest";
import { scratchFolder } from "../support/cleanup.js";
import { ebbing } from "../support/cli.js";
import { upload } from "../support/files.js";
import { BOT_PLATFORMS, labels, student } from "../support/world.js";

const GERMAN = "Was,Punkte,Von,Raum\nOptik,7,10,Nord\nWellen,9,10,Nord";
const CZECH = iconv.encode("Word,Translation\nřeka,river\nkočka,cat", "windows-1250");
const marks = (mark) => `Topic,Mark,Date\nOptics,${mark},2026-11-14\nWaves,1/2,2026-11-14`;

describe.each(BOT_PLATFORMS)("on %s", (platform) => {
  test("a mapping is asked about, changed, shown and remembered", async () => {
    const { world, me } = await student(platform);
    expect((await me.send("/import", upload(GERMAN))).text).toContain("My guess:");
    await me.press("Change columns");
    await me.press("Raum");
    expect((await me.press("subject")).text).toContain("Raum → subject (Nord)");
    await me.press("Was");
    await me.press("topic");
    expect((await me.press("Done")).text).toContain("Was → topic, Punkte → mark, Von → out of, Raum → subject");
    await me.press("Import");
    expect(world.topic(me, "Optik").subject).toBe("Nord");
    expect((await me.send("/import", upload(GERMAN.replace("Optik", "Wärme")))).text).toContain("Nord > Wärme · 7/10");
  });

  test("the letters of a file can be read another way", async () => {
    const { me } = await student(platform);
    expect((await me.send("/import", upload(CZECH))).text).toContain("windows-1252, which gives “øeka”");
    await me.press("The letters look wrong");
    expect((await me.press(/^(řeka|kočka)$/)).text).toContain("kočka · cat");
  });
});

test("a first row can be taken for headings, and an unused column is named", async () => {
  const { me } = await student();
  await me.send("/import", upload("Englisch;Spanisch\ndog;perro"));
  await me.press("Change columns");
  await me.press("Row 1 is headings");
  expect((await me.press("Done")).text).toContain("· 1 card");
  const { text } = await me.send(
    "/import",
    upload("Lecture,Topic,Score\n1,Motion,EX\n2,Forces,1/2\n2,Motion,\n,Total,1/2"),
  );
  expect(text).toMatch(/left out: Lecture\nSkipped · Row 5: it’s a total.*\n1 row repeats.*\n1 row has a word/);
});

test("names are taken for topics only once the student says that they are no people", async () => {
  const { world, me } = await student();
  const file = upload("Name,Score\nAmber,7/10\nJade,9/10");
  await me.send("/import", file);
  expect((await me.press("They’re people")).text).toContain("Nothing was imported");
  await me.send("/import", file);
  await me.press("They’re not people");
  await me.press("Import");
  expect(world.count("topics")).toBe(2);
});

test("a corrected sheet replaces imported marks alone, as one undo", async () => {
  const { world, me } = await student();
  await me.send("/import", upload(marks("1/10")));
  await me.press("Import");
  await me.send("Optics 5/10 2026-11-14");
  expect((await me.send("/import", upload(marks("7/10")))).text).toContain("1/10 then, 7/10 now");
  await me.press("Replace the old mark");
  const values = () => world.services.db.$client.prepare("select value from history order by value").pluck().all();
  expect(values()).toEqual(["1/2", "5/10", "7/10"]);
  await me.press("Undo");
  expect(values()).toEqual(["1/10", "1/2", "5/10"]);
});

test("a file with no good row is a failure, and its columns can still be changed", async () => {
  const { me } = await student();
  const reply = await me.send("/import", upload("Topic,Mark\nOptics,soon"));
  expect([reply.text, labels(reply)]).toEqual([
    expect.stringContaining("nothing in that I can import"),
    ["Change columns"],
  ]);
});

test("the command line prints the flag that settles a file, and obeys it", { timeout: 90_000 }, async () => {
  const folder = scratchFolder();
  const run = (content, ...flags) => {
    writeFileSync(join(folder, "file.csv"), content);
    return ebbing(folder, ["import", "file.csv", ...flags]);
  };
  const german = GERMAN.replace(/,(Raum|Nord)/g, "");
  expect((await run(german)).stderr).toContain("--columns topic=Was,mark=Punkte,outof=Von");
  expect((await run(german, "--columns", "topic=Was,mark=Punkt")).stderr).toContain("There’s no column “Punkt”");
  expect((await run(german, "--columns", "topic=Was,mark=Punkte,outof=Von")).stdout).toContain("2 marks");
  expect((await run(german)).stdout).toContain("Nothing new");
  expect((await run("Topic,Mark\nOptics,soon", "--skip-bad")).stderr).toContain("no row of file.csv can be read");
  expect((await run(CZECH, "--encoding", "windows-1250")).stdout).toContain("kočka");
  await run(marks("1/10"));
  expect((await run(marks("7/10"))).stdout).toContain("--replace");
  expect((await run(marks("7/10"), "--replace")).stdout).toContain("It replaces 1 earlier mark");
});
