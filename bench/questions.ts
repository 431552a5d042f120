import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { DiscordPerson, TelegramPerson } from "../test/support/people.js";
import { bold, docx, paragraph } from "../test/support/word.js";
import { importByCommandLine } from "./imports.js";
import { grouped, ms, percentile, type Result, underMs } from "./measure.js";
import { served } from "./served.js";

const QUIZZES = 8;

const prompt = (index: number): string => `Which of these is the product of reaction number ${index} in the table?`;
const choices = (index: number): string[] => [0, 1, 2, 3].map((place) => `Compound ${4 * index + place}`);
const why = (index: number): string => `Reaction ${index} is an addition, so its two reactants join into one molecule.`;

/** Each has all of its questions under one topic, which is the most work to store and to choose from. */
const BANKS: Record<string, (indexes: number[]) => string | Buffer> = {
  "bank.csv": (indexes) =>
    `Topic,Question,Option A,Option B,Option C,Option D,Answer,Explanation\n${indexes.map((n) => `Reactions,${prompt(n)},${choices(n)},B,"${why(n)}"`).join("\n")}`,
  "bank.txt": (indexes) =>
    `Topic: Reactions\n${indexes
      .map(
        (n) =>
          `${n + 1}. ${prompt(n)}\n${choices(n)
            .map((text, place) => `${"abcd"[place]}) ${text}\n`)
            .join("")}Ans: b\nExplanation: ${why(n)}`,
      )
      .join("\n\n")}`,
  "bank.gift": (indexes) =>
    `$CATEGORY: Reactions\n\n${indexes.map((n) => `${prompt(n)} {=${choices(n).join(" ~")} ####${why(n)}}`).join("\n\n")}`,
  "bank.xml": (indexes) => {
    const answers = (n: number) =>
      choices(n)
        .map((text, place) => `<answer fraction="${place ? 0 : 100}"><text>${text}</text></answer>`)
        .join("");
    const each = (n: number) =>
      `<question type="multichoice"><questiontext format="html"><text><![CDATA[<p>${prompt(n)}</p>]]></text></questiontext><generalfeedback><text>${why(n)}</text></generalfeedback>${answers(n)}</question>`;
    return `<quiz><question type="category"><category><text>Reactions</text></category></question>${indexes.map(each).join("\n")}</quiz>`;
  },
  "bank.json": (indexes) =>
    JSON.stringify(
      indexes.map((n) => ({
        topic: "Reactions",
        question: prompt(n),
        options: choices(n),
        answer: "B",
        explanation: why(n),
      })),
    ),
  "bank.docx": (indexes) =>
    docx(
      paragraph("Reactions", { style: "Ttulo1" }),
      ...indexes.map(
        (n) =>
          paragraph(prompt(n), { list: 1 }) +
          choices(n)
            .map((text, place) => paragraph(place ? text : bold(text), { list: 1, level: 1 }))
            .join(""),
      ),
    ),
};

export async function bigBanks(databasePath: string, studentCount: number): Promise<Result[]> {
  const indexes = [...Array(Math.min(studentCount / 20, 5_000)).keys()];
  const size = `${grouped(indexes.length)} questions`;
  const { folder, discord, telegram, start } = await served(databasePath);
  const people = [new DiscordPerson(discord, 900_007), new TelegramPerson(telegram, 900_007)];

  const imports = [];
  for (const [order, [name, write]] of Object.entries(BANKS).entries()) {
    writeFileSync(join(folder, name), write(indexes));
    const { caller } = people[order] ?? {};
    const user = caller ? `${caller.platform}:${caller.userId}` : name;
    imports.push({ name, ...(await importByCommandLine(folder, name, databasePath, user, `1 topic and ${size}`)) });
  }
  imports.sort((a, b) => b.time - a.time);

  const run = await start();
  const taps = [];
  for (const me of people) {
    const times = [];
    for (let count = 0; count < QUIZZES; count++) {
      await me.send("/quiz Reactions");
      for (let step = 0; step < 5; step++) {
        const began = performance.now();
        await me.press(/^Compound/);
        times.push(performance.now() - began);
      }
      if (!/Reactions \d\/5/.test(me.last.text)) throw new Error(me.last.text);
    }
    taps.push(percentile(times, 0.5));
  }
  run.child.kill("SIGTERM");
  await run.exited;

  const [slowest, quickest] = [imports[0], imports.at(-1)];
  return [
    underMs(
      `\`ebbing import\` of ${size}, the slowest of ${imports.length} formats`,
      slowest.time,
      `\`${slowest.name}\`; ${ms(quickest.time)} for \`${quickest.name}\``,
      3_000,
    ),
    underMs(
      "That student's next question on Discord, from tap to reply",
      taps[0],
      `${ms(taps[1])} on Telegram, at its pace for one chat`,
      30,
    ),
  ];
}
