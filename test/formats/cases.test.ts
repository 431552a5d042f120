import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { encodeMark } from "../../src/scheduling/mark.js";
import { read } from "../support/files.js";

const file = (name) => readFileSync(new URL(`../fixtures/imports/${name}`, import.meta.url));
const cases = Object.entries(JSON.parse(file("expected.json").toString()));

test.each(cases)("%s", async (name, { refused, marks = [], topics, cards, flags = [] }) => {
  const reading = read(file(name), { encoding: flags[1] });
  if (refused) return expect(reading).rejects.toThrow(refused.replace("it ", ""));
  const { bundle, rows } = await reading;
  expect(rows.bad).toEqual([]);
  if (cards) return expect(bundle.topics.map(({ questions: [{ prompt, answer }] }) => [prompt, answer])).toEqual(cards);
  expect(bundle.topics.map((topic) => topic.name)).toEqual(topics ?? marks.map((mark) => mark.replace(/ \S+$/, "")));
  const stored = bundle.topics.flatMap((topic) => topic.entries.map(({ mark }) => `${topic.name} ${encodeMark(mark)}`));
  if (marks.length > 0) expect(stored).toEqual(marks);
});
