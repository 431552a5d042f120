import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { Refusal } from "../../src/core/refusal.js";
import { encodeMark } from "../../src/scheduling/mark.js";
import { read } from "../support/files.js";

const file = (name) => readFileSync(new URL(`../fixtures/banks/${name}`, import.meta.url));
const cases = Object.entries(JSON.parse(file("expected.json").toString()));

test.each(cases)("%s", async (name, { flags = [], orRefused, questions, topics, marks }) => {
  const reading = await read(file(name)).catch((error) => error);
  if (reading instanceof Error) return expect([orRefused, reading]).toEqual([true, expect.any(Refusal)]);
  const { bundle, rows } = reading;
  expect(rows.bad).toHaveLength(flags.includes("--skip-bad") ? 1 : 0);
  const stored = bundle.topics.flatMap((topic) => topic.entries.map(({ mark }) => `${topic.name} ${encodeMark(mark)}`));
  expect(stored).toEqual(marks ?? []);
  if (topics) expect(bundle.topics.map((topic) => topic.name)).toEqual(topics);
  const found = bundle.topics.flatMap((topic) => topic.questions ?? []);
  expect(found.map(({ prompt, answer, explanation }) => [prompt, answer, explanation])).toEqual(
    (questions ?? []).map(([words, answer, explanation]) => [expect.stringContaining(words), answer, explanation]),
  );
  for (const { answer, wrongChoices } of found) expect(wrongChoices).not.toContain(answer);
});
