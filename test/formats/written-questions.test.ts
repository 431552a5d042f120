import { expect, test } from "vitest";
import { english } from "../../src/language/translator.js";
import { digest, questionsIn, read } from "../support/files.js";

/** A slash stands for a line break. */
const lines = (text: string) => text.replaceAll(" / ", "\n").replaceAll(" // ", "\n\n");

const SUN = "Which is nearest the Sun? = Mercury ~ Venus|Mars";
const RINGS = "Which has rings? = Saturn ~ Earth|Mars";

test.each([
  "Which is nearest the Sun? / A. Venus / B. Mercury / C. Mars / ANSWER: B / Which has rings? / A. Saturn / B. Earth / C. Mars / ANSWER: A",
  "1. Which is nearest the Sun? / a) Venus / b) Mercury / c) Mars / Ans: b // 2. Which has rings? / a) Saturn / b) Earth / c) Mars / Ans. (a)",
  "Q1) Which is nearest the Sun? // (A) Venus // (B) Mercury // (C) Mars // Correct answer: B) Mercury // Q2) Which has rings? // (A) Saturn // (B) Earth // (C) Mars // Answer - Saturn",
  "1. Which is nearest the Sun? / a) Venus / *b) Mercury / c) Mars / 2. Which has rings? / a) Saturn* / b) Earth / c) Mars",
  "1. Which is nearest the Sun? / A) Venus / B) Mercury ✓ / C) Mars // 2. Which has rings? / ✅ A) Saturn / B) Earth / C) Mars",
  "**1. Which is nearest the Sun?** / A) Venus / **B) Mercury** / C) Mars // **2. Which has rings?** / - A) **Saturn** / - B) Earth / - C) Mars",
  "### Question 1 / Which is nearest the Sun? / - **A.** Venus / - **B.** Mercury / - **C.** Mars // **Answer:** B // --- // ### Question 2 / Which has rings? / - **A.** Saturn / - **B.** Earth / - **C.** Mars // ✅ **Correct Answer: A. Saturn**",
  "1. Which is nearest the Sun? (a) Venus (b) Mercury (c) Mars Ans: b / 2. Which has rings? / (a) Saturn (b) Earth / (c) Mars / Ans: a",
  "Which is nearest the Sun? A. Venus B. Mercury C. Mars ANSWER: B Which has rings? A. Saturn B. Earth C. Mars ANSWER: A",
  "1. Which is nearest the Sun? / a) Venus / b) Mercury / c) Mars / 2. Which has rings? / a) Saturn / b) Earth / c) Mars // Answer key / 1. b / 2. a",
  "1. Which is nearest the Sun? / a) Venus / b) Mercury / c) Mars / 2. Which has rings? / a) Saturn / b) Earth / c) Mars // Gabarito: 1-B, 2-A",
  "1. Which is nearest the Sun? / a) Venus / b) Mercury / c) Mars / 2. Which has rings? / a) Saturn / b) Earth / c) Mars // ## Answers / 1. b) Mercury / 2. a) Saturn",
  "1. Which is nearest the Sun? / 1) Venus; / 2) Mercury; / 3) Mars. / Ответ: 2 / 2. Which has rings? / 1) Saturn; / 2) Earth; / 3) Mars. / Правильный ответ: 1",
  "1. Which is nearest the Sun? / А) Venus / Б) Mercury / В) Mars / Ответ: Б / 2. Which has rings? / а) Saturn + / б) Earth / в) Mars",
  "Pregunta 1: Which is nearest the Sun? / a. Venus / b. Mercury / c. Mars / Respuesta correcta: b / Questão 2 / Which has rings? / a. Saturn (correta) / b. Earth / c. Mars",
  "?Which is nearest the Sun? / =Venus / +Mercury / =Mars / ?Which has rings? / +Saturn / -Earth / -Mars",
  "Which is nearest the Sun? / Venus / **Mercury** / Mars // Which has rings? / Saturn / Earth / Mars / Answer: Saturn",
  "Which is nearest the Sun? / - Venus / - Mercury ✔️ / - Mars // Which has rings? / ☑ Saturn / ☐ Earth / ☐ Mars",
  "Here are your questions: // 1. Which is nearest the Sun? / A: Venus / B: Mercury / C: Mars / The correct answer is B. // 2. Which has rings? / A: Saturn / B: Earth / C: Mars / <details><summary>Answer</summary> / A / </details>",
  "1 Which is nearest the Sun? / A Venus / B Mercury / C Mars // 2 Which has rings? / A Saturn / B Earth / C Mars // Answers / 1 B / 2 A",
  "1.- Which is nearest the Sun? / a.- Venus / b.- Mercury / c.- Mars / Solución: b / 2. / Which has rings? / A. / Saturn / B. / Earth / C. / Mars / Answer: Option A",
  "Question: Which is nearest the Sun? / Option A: Venus / Option B: Mercury / Option C: Mars / View Answer / Key: B / Question: Which has rings? / a) Saturn / Page 1 of 2 / b) Earth / d) Mars / ANS: A PTS: 1",
  "Part 1 / 1. Which is nearest the Sun? / a) Venus / b) Mercury / c) Mars // Part 2 / 1. Which has rings? / a) Saturn / b) Earth / c) Mars // Answers / Part 1 / 1. b / Part 2 / 1. a",
  "1. Which is nearest the Sun? / a) Venus / b) Mercury / c) Mars / 2. Which has rings? / a) Saturn / b) Earth / c) Mars // ## Answer key // | Question | Answer | / |---|---| / | 1 | B | / | 2 | A |",
])("%s", async (text) => expect(await questionsIn(lines(text))).toEqual([SUN, RINGS]));

test.each([
  [
    "headings give the topic, and an explanation may run over lines",
    "# Physics // ## Waves / 1. What is 1 Hz? / a) One a second / b) One a minute / Answer: a / Explanation: It counts cycles. / See page 4. // ## Forces / 2. Unit of force? / a) J / b) N / Answer: b. It is named after Newton.",
    [
      "Physics > Waves: What is 1 Hz? = One a second ~ One a minute # It counts cycles.\nSee page 4.",
      "Physics > Forces: Unit of force? = N ~ J # It is named after Newton.",
    ],
  ],
  [
    "a question's own statements stay in it",
    "1. Consider these: / 1. Ice floats. / 2. Iron floats. / Which is true? / (a) 1 only / (b) 2 only / Ans: a / 2. Consider these: / A. Oil floats. / B. Gold floats. / (1) A only / (2) B only / Ans: 1",
    [
      "Consider these:\n1. Ice floats.\n2. Iron floats.\nWhich is true? = 1 only ~ 2 only",
      "Consider these:\nA. Oil floats.\nB. Gold floats. = A only ~ B only",
    ],
  ],
  [
    "typed and true-or-false questions stand among the others",
    "Cells / 1. What holds the DNA? / Answer: The nucleus / 2. Plant cells have walls. / Answer: True / 3. Pick one / a) x / b) y / Answer: b",
    [
      "Cells: What holds the DNA? = The nucleus",
      "Cells: Plant cells have walls. = True ~ False",
      "Cells: Pick one = y ~ x",
    ],
  ],
  [
    "a wrapped choice is whole, and one that names letters is not cut up",
    "1. Why is the sky blue? / a) Air scatters short / wavelengths more / b) The sea is blue / c) Both (a) and (b) / Ans: a",
    ["Why is the sky blue? = Air scatters short wavelengths more ~ The sea is blue|Both (a) and (b)"],
  ],
  [
    "a star or a plus that is a choice's own stays",
    "1. Top grade? / a) A* / b) B / c) D / Answer: a / 2. A sodium ion? / a) Na+ ✓ / b) Na- / c) 2**3",
    ["Top grade? = A* ~ B|D", "A sodium ion? = Na+ ~ Na-|2**3"],
  ],
  [
    "a key is a label, even where a choice is that letter",
    "Symbol of carbon? / A. C / B. Ca / C. Co / ANSWER: A // Which is in carrots? / A. C / B. A / ANSWER: B",
    ["Symbol of carbon? = C ~ Ca|Co", "Which is in carrots? = A ~ C"],
  ],
  [
    "questions and answers need no choices",
    "What is pH 7? / Neutral // What is pH 1? / Acidic",
    ["What is pH 7? = Neutral", "What is pH 1? = Acidic"],
  ],
  [
    "numbered lines under an answer are that answer, and a blank one takes nothing from the next question",
    "1. What is pH 7? / Answer: // 2. Name two gases. / Answer: / 1. Neon / 2. Argon // 3. What is H2O? / Answer: Water",
    ["Name two gases. = 1. Neon\n2. Argon", "What is H2O? = Water", "Line 1: The question has no answer."],
  ],
  [
    "choices in two columns are read down",
    "1. The largest? / A. Mars     C. Jupiter / B. Venus    D. Earth / Answer: B",
    ["The largest? = Venus ~ Mars|Jupiter|Earth"],
  ],
  [
    "an explanation may go through the choices",
    "1. A gas? / A) Iron / B) Neon / Answer: B / Explanation: / A) A metal. / B) A gas. // --- // Would you like more?",
    ["A gas? = Neon ~ Iron # A) A metal.\nB) A gas."],
  ],
  [
    "a key is never stored in place of choices that weren’t found",
    "1. The largest? / F. Mars / G. Jupiter / Answer: G / 2. The smallest? / i) Mercury / ii) Earth / Answer: i",
    [
      "Line 1: its answer is “G”, but I can’t find its choices.",
      "Line 5: its answer is “i”, but I can’t find its choices.",
    ],
  ],
  [
    "a question that can’t be keyed is listed with its cause",
    "1. One? / a) x / b) y / Ans: b / 2. Two? / a) x / b) y / 3. Three? / a) x / b) y / Ans: a, b / 4. Four? / a) x / b) y / Ans: e / 5. Five? / a) x ✓ / b) y / Ans: b / 6. Six? / a) x / b) y / Ans: a) y",
    [
      "One? = y ~ x",
      "Line 5: it doesn’t say which choice is right.",
      "Line 8: it has several right answers, and I can ask only for one.",
      "Line 12: its answer “e” is none of its choices.",
      "Line 16: its answer is “b”, but another choice is marked as right.",
      "Line 20: its answer “a) y” is none of its choices.",
    ],
  ],
])("%s", async (_, text, expected) => expect(await questionsIn(lines(text))).toEqual(expected));

test.each([
  ["1. Cells / a) Membranes / b) Nucleus / 2. Genes / a) DNA / b) RNA", 4],
  ["## Chemistry / - [x] Acids / - [ ] Moles // ## Physics / - [x] Waves / - [ ] Forces", 4],
  ["Chemistry: / - **Acids** / - Moles", 2],
  [
    "1. Cell biology and transport / a) Cells ✓ / b) Osmosis / 2. Infection and response / a) Pathogens ✓ / b) Vaccines",
    4,
  ],
  [
    "## Were the treaties fair? / - [x] Versailles / - [ ] The Big Three // ## The Cold War / - [ ] Yalta / - [ ] Berlin",
    4,
  ],
  ["Melody / Harmony / Key: major and minor / Rhythm", 4],
  ["key = llave / answer = respuesta / Wie geht's? = How are you? / Danke = Thanks", 4],
  ["Unit 1 - Cells / Unit 2 - Genes / Unit 3 - Enzymes", 3],
  ["Describe how a plant cell is built. / Explain why enzymes are specific. / State what a gene is.", 3],
  ["What is economics? / Scarcity / Demand / Supply / Elasticity / Costs / Markets / Trade", 8],
  ["C++ / C# / Vitamin A / E. coli / pH / Key terms / Solutions", 7],
])("%s is still a list", async (text, count) => expect(await digest(lines(text))).toHaveLength(count));

test.each([
  ["1. Which is a gas? / a) Neon / b) Iron / 2. Which is a metal? / a) Neon / b) Iron", /looks like questions/],
  ["Which is a gas? / Neon / Iron / Zinc / Which is a metal? / Neon / Iron / Argon", /looks like questions/],
  ["The heart is a pump. / It has four chambers. / Valves / Blood is pushed to the lungs.", /looks like notes/],
  ['name: "quiz" / count: "3" / title = "x"', /looks like notes or code/],
  ["la mesa - table / el gato - cat / la casa - house", /looks like cards/],
  ["Question,Difficulty\nWhat is a cell?,easy\nWhat is a gene?,hard", /looks like questions/],
  ["1. Столица Франции: / а) Лион / б) Париж / 2. Столица Италии: / а) Рим / б) Милан", /looks like questions/],
  ["%PDF-1.7\n%âãÏÓ", /paste/],
])("%s is not taken for topics", async (text, cause) => {
  const { reason } = await read(lines(text)).catch((error) => error);
  expect(english.textOf(reason)).toMatch(cause);
});

test("the student's word settles what a doubtful list is", async () => {
  const text = "la mesa - table\nel gato - cat";
  expect(await questionsIn(text, { listAs: "cards" })).toEqual(["la mesa = table", "el gato = cat"]);
  expect(await digest(text, { listAs: "topics" })).toEqual(["la mesa - table", "el gato - cat"]);
});
