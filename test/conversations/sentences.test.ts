import { expect, test } from "vitest";
import { readPathList } from "../../src/parsing/names.js";
import { addTopics } from "../../src/study/topics/add.js";
import { readingOf, splitCases } from "../support/typing.js";
import { student } from "../support/world.js";

const TOPICS =
  "Moles; Acids; Hypothesis testing; Hard water; Test for ions; World War 2; The Cold War; Covid-19; Vitamin A";

// Each reading is `topic mark`, with `+` before a new topic, `-1` for days ago, and `?` before a question.
const READINGS = {
  "Moles 14/20": `mole 14/20|moles 14/20 so annoying|moles 14/20 could be worse|moles 14/20 at 5pm|scraped 14/20 in moles|totally failed moles 14/20
    got 14 out of 20 in moles today|moles got 14/20|moles test 14/20|moles:14/20|moles-14/20|moles=14/20|moles14/20
    moles 14/20.|moles 14/20!!|moles 14/20 😭|moles 14/20😭|😭 moles 14/20|moles 14/20 (70%)|moles 70% (14/20)|moles 14/20 = 70%
    moles (14/20)|moles(14/20)|moles: 14/20|moles - 14/20|moles – 14/20|moles -> 14/20|moles = 14/20|moles, 14/20|MOLES 14 / 20
    I got 14/20 in moles|i scored 14/20 on moles|I got 14/20 on my moles test|just got 14/20 on the moles quiz|14/20 moles|14/20 for moles
    14/20 in moles lol|omg got 14/20 in moles|did moles, got 14/20|did moles and got 14/20|revised moles 14/20|moles was 14/20
    my moles test was 14/20|moles homework 14/20|moles i got 14/20|moles 14 of 20|moles 14 over 20|moles 14 outta 20|moles 14\\20
    moles 14/20 today|today moles 14/20|moles today 14/20|moles 14/20 this morning|moles 14/20 marks|moles 14/20, thanks|moles 14/20 again
    moles score 14/20|test on moles 14/20|I only got 14/20 for moles 😢|moles ١٤/٢٠|moles 14 correct 6 wrong|moles 14 correct, 6 wrong
    moles 6 wrong 14 right|14 correct and 6 wrong in moles|moles 14 correct out of 20|"moles" 14/20|log moles 14/20|moles 14/20 ❤️`,
  "Moles 14/20 -1": `yesterday moles 14/20|moles yesterday 14/20|moles 14/20 yesterday|moles 14/20, yesterday|yesterday, moles 14/20
    yesterday I got 14/20 in moles|got 14/20 in moles yesterday|got 14/20 yesterday in moles|sunday moles 14/20|moles 14/20 on Sunday.
    on 3 Jan moles 14/20|moles 3 Jan 14/20|moles 14/20 (yesterday)|2027-01-03 moles 14/20|moles 14/20 1 day ago|Yesterday: moles 14/20`,
  "Moles 85%": "moles 85|moles 85%|moles 85 percent|got 85 in moles|moles:85|moles 85%.|85% moles|moles-85%",
  "Moles B": "Moles B|moles b|got a B in moles|moles grade B|moles: B|moles B.",
  "Moles A": "Moles A|got an A in moles|got an A on the moles test",
  "Moles B+=73": "moles B+|got B+ in moles",
  "Moles A-=77": "moles A-",
  "Moles A*": "moles A*",
  "Moles q3": "moles hard|moles was hard|moles was really hard|found moles a bit hard",
  "Moles q1": "forgot moles|moles forgot",
  "Hard water 14/20": "Hard water 14/20|got 14/20 in hard water|hard water test 14/20",
  "Hard water q5": "hard water easy",
  "Test for ions 14/20": "Test for ions 14/20|got 14/20 in test for ions|14/20 test for ions",
  "World War 2 85%": "World War 2 85%|world war 2 85|got 85 in world war 2|world war 2:85%",
  "The Cold War 14/20": "the cold war 14/20|14/20 on the cold war",
  "Covid-19 14/20": "covid-19 14/20|covid-19-14/20",
  "Vitamin A B": "vitamin a B",
  "Moles 14/20, Acids 12/20": `moles 14/20 and acids 12/20|moles 14/20 acids 12/20|got 14/20 in moles and 12/20 in acids
    14/20 in moles, 12/20 in acids|moles 14/20 & acids 12/20.|moles 14/20; acids 12/20 😅`,
  "Moles 14/20 -1, Acids 12/20 -1": "yesterday moles 14/20 and acids 12/20|yesterday moles 14/20, acids 12/20",
  "Moles 14/20, +optics 12/20": "moles 14/20 and optics 12/20",
  "+optics 14/20": `optics 14/20|got 14 out of 20 in optics today|optics got 14/20|optics:14/20|optics-14/20|optics 14/20 😭|optics 14/20.
    I got 14/20 in optics|revised optics 14/20|did optics, got 14/20|14/20 in my test on optics|optics i got 14/20`,
  "+optics 14/20 -1": "yesterday optics 14/20|optics yesterday 14/20|got 14/20 in optics yesterday",
  "+optics B": "got a B in optics",
  "+Test for gases 14/20": "Test for gases 14/20|got 14/20 in Test for gases",
  "+Hard times 14/20": "Hard times 14/20",
  "+World War I 14/20": "World War I 14/20",
  "+World War 1 14/20": "World War 1 14/20",
  "+Cl- 14/20": "Cl- 14/20",
  "+Log laws 14/20": "14/20 in Log laws",
  "+In vitro 14/20": "In vitro 14/20|14/20 In vitro|14/20 in In vitro",
  "+The Tempest 14/20": "The Tempest 14/20",
  "+Plan C 14/20": "Plan C 14/20",
  "+1.1 Cells 14/20": "1.1 Cells 14/20",
  "+3.1 14/20": "3.1 14/20",
  "+The Sun 14/20": "The Sun 14/20",
  "+9/11 14/20": "9/11 14/20",
  "+Piano grade 5 14/20": "Piano grade 5 14/20",
  "+Plug and play 14/20": "Plug and play 14/20",
  "Moles 12/20": "moles 12/20 grade C|results:\nmoles 12/20",
  "Moles 3/4, Moles 5/6, Acids 1/2": "moles 3/4, 5/6, acids 1/2",
  "Moles 60%": "moles ~60%",
  "?paper": "AQA 2019 higher 54/100|NEET 512/720",
  "?no topic":
    "actually 15/20|oops i meant 15/20|sorry 14/20|no 15/20|retake 16/20|got 14/20|14/20|I got 85%|got 14/20 on my test|got 14/20 yesterday|30 correct 10 wrong",
  "?no mark":
    "revised optics|revised moles|I studied moles today|moles|World War 2|Hard water|Vitamin A|Plan D|did moles|moles not good",
  "?near miss":
    "hypothesis tests 14/20|1.1 Moles 14/20|Moles 2 14/20|moels 14/20|moles and masses 14/20|got 14/20 in mols",
  "?longer name":
    "optics test 14/20|Finished goods 14/20|Flame test 14/20|Bloody Sunday 14/20|monday optics 14/20|got 14/20 on my optics quiz|optics was 14/20",
  "?guess": `moles 11/20 (60%)|i think i got 12/20 in kinetics|kinetics 12/20 so happy|moles 30 correct 10 wrong 5 skipped
    my friend got 18/20|class avg 14/20|kinetics was a disaster 4/20|i think optics 14/20`,
  "?guess, +waves 12/20": "optics 14/20 waves 12/20",
  "?new topic": "optics 85|Chapter 12",
  "?scale": "moles 8|moles 14|got 4 in moles",
  "?range": "moles 21/20|moles -2/20|moles 120%|moles 120|moles -5",
  refused: "moles 14/20 tomorrow|moles 14/20 yesterdy|moles 5/0|moles grade Z|moles 14/20 31 Feb",
};

test("each phrasing is read as its writer meant it, or is asked about", async () => {
  const { world, me } = await student();
  const context = world.contextOf(me);
  addTopics(context, readPathList(TOPICS));
  const cases = Object.entries(READINGS).flatMap(([reading, lines]) =>
    splitCases(lines).map((line) => [line, reading]),
  );
  expect(cases.length).toBeGreaterThan(150);
  const misread = cases.flatMap(([line, reading]) =>
    readingOf(context, line) === reading ? [] : `${line}: ${readingOf(context, line)}`,
  );
  expect(misread).toEqual([]);
});

test.each([
  ["help", "Log your marks"],
  ["Due?", "1 topic for today"],
  ["what should i study today", "1 topic for today"],
  ["stop", "Reminders are off"],
  ["my exam is on 4 May", "Exam: Tuesday 4 May 2027"],
  ["My Physics exam is on May 4", "Physics: Tuesday 4 May 2027"],
  ["my moles test is 14/20", "Moles 14/20"],
  ["revised optics", "How did optics go?"],
  ["nice weather", "To log a mark"],
])("the plain message %s gets %s", async (text, reply) => {
  const { me } = await student("telegram");
  await me.send("/topics add Moles");
  expect((await me.send(text)).text).toContain(reply);
});

test.each([
  "/topics rename acids",
  "/topics move acids",
  "/topics note acids",
  "/topics add",
  "/exam add",
  "/remind pause",
  "/settings limit",
  "/topic",
])("the question of %s does not swallow a mark, and can be cancelled", async (command) => {
  const { world, me } = await student("telegram");
  await me.send("/topics add acids; moles");
  await me.send(command);
  expect((await me.send("moles 4/20")).text).toContain("moles 4/20 (20%)");
  await me.send(command);
  expect((await me.send("never mind")).text).toContain("Cancelled");
  expect([world.count("topics"), world.count("exams"), world.report(me).not_started[0].name]).toEqual([2, 0, "acids"]);
});

test("a name or a note that holds a number still answers its question", async () => {
  const { me } = await student("telegram");
  await me.send("/topics add acids; moles");
  await me.send("/topics note acids");
  expect((await me.send("What is 3/4 of a mole?")).text).toContain("Noted for");
  await me.send("/topics rename acids");
  expect((await me.send("Moles 2")).text).toContain("Renamed to Moles 2");
});
