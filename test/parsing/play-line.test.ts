import { expect, test } from "vitest";
import { readPlayLine } from "../../src/parsing/play-line.js";

const TOPICS = ["Moles", "Unit 5", "The 1920s", "End of term", "Acids, bases and salts"];
const FRIDAY_AT_FOUR = { repeat: "weekly", weekdays: 16, minuteOfDay: 960 };
const DAILY_AT_EIGHT = { repeat: "daily", minuteOfDay: 480 };

test.each([
  ["", {}],
  ["start now", {}],
  ["Moles 5", { topic: "Moles", questionCount: 5 }],
  ["Unit 5", { topic: "Unit 5" }],
  ["End of term 5", { topic: "End of term", questionCount: 5 }],
  ["The 1920s 5 questions", { topic: "The 1920s", questionCount: 5 }],
  ["Acids, bases and salts, 8", { topic: "Acids, bases and salts", questionCount: 8 }],
  ["5 questions on bonding, 20 seconds each", { topic: "bonding", questionCount: 5, seconds: 20 }],
  ["rates of reaction 1 min", { topic: "rates of reaction", seconds: 60 }],
  ["8am daily", DAILY_AT_EIGHT],
  ["every morning at 8", DAILY_AT_EIGHT],
  ["todos los días a las 8", DAILY_AT_EIGHT],
  ["todos os dias às 8h", DAILY_AT_EIGHT],
  ["каждый день в 8 утра", DAILY_AT_EIGHT],
  ["daily Moles 8am @chem_daily", { ...DAILY_AT_EIGHT, topic: "Moles", channel: "@chem_daily" }],
  ["daily mon-fri 8:00", { ...DAILY_AT_EIGHT, weekdays: 31 }],
  ["Friday 16:00", FRIDAY_AT_FOUR],
  ["weekly 4pm Friday", FRIDAY_AT_FOUR],
  ["every Friday at 4", FRIDAY_AT_FOUR],
  ["cada viernes a las 16:00", FRIDAY_AT_FOUR],
  ["toda sexta às 16h", FRIDAY_AT_FOUR],
  ["каждую пятницу в 16:00", FRIDAY_AT_FOUR],
  ["stop daily", { repeat: "daily", isStop: true }],
  ["diario parar", { repeat: "daily", isStop: true }],
  ["daily off Moles", { repeat: "daily", isStop: true, topic: "Moles" }],
  ["every Friday", { repeat: "weekly", weekdays: 16 }],
  ["stop codons", { topic: "stop codons" }],
  ["end of empire", { topic: "end of empire" }],
  ["segunda guerra", { topic: "segunda guerra" }],
  ["todo", {}],
  ["3.15", { topic: "3.15" }],
  ["Moles 10 30", { topic: "Moles 10", questionCount: 30 }],
  ["weekly cancel", { repeat: "weekly", isStop: true }],
])("/course play %s", (text, expected) => {
  expect(readPlayLine(text, (name) => TOPICS.includes(name))).toEqual({ isStop: false, topic: "", ...expected });
});
