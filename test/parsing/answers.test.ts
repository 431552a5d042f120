import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { judgeAnswer } from "../../src/parsing/answers.js";

const judge = (typed, answer, prompt = "?", wrongChoices = [], shown = []) =>
  judgeAnswer(typed, { prompt, answer, wrongChoices }, shown);

const CASES = JSON.parse(readFileSync(new URL("../fixtures/typed-answers.json", import.meta.url), "utf8"));
const ALLOWED = { right: ["right"], wrong: ["nearly", "wrong"], either: ["right", "nearly"] };

test.each(CASES)("for $answer, $typed is $is", ({ answer, typed, is }) => {
  // A contraction is another wording, which only the student can vouch for.
  const allowed = typed.includes("n't") ? ["nearly", "wrong"] : ALLOWED[is];
  expect(allowed).toContain(judge(typed, answer));
});

const VERDICTS = {
  right: `Neutral|  neutral. ¦carbon dioxide|CarbonDioxide¦1000|1,000¦1,000|1 000¦0.5|,5¦0.5|1/2¦5|5.0¦6.02e23|6,02 x 10^23¦12|١٢
    9.8 m/s²|9,8m/s^2¦Straße|STRASSE¦1,234.5|1234.5¦el gato (m.)|el gato¦well-known|well known¦1939-1945|1939 - 1945
    2, 3|2,3¦(3, 4)|(3,4)¦1914–1918|1914-1918¦1 / 2|0.5¦1000|10^3¦The mitochondria|mitochondria¦3.142|3,142¦1.000|1000
    to eat|eat¦eat|to eat¦a cat|Cat¦an apple|apple¦to eat / to dine|dine¦bank; bench|bench, bank¦time/weather|weather
    el gato/la gata|la gata¦profesor/a|profesora¦cansado(a)|cansado¦colo(u)r|color¦cell(s)|cells¦он/она|она¦he/she|she
    DNA|dna¦H2O|h2o¦H₂SO₄|H2SO4¦pH|PH¦No|no¦go|Go¦vitamin C|Vitamin c¦Henry VIII|henry viii¦x + 1|X+1¦I am|i am¦44 BC|44 b.c.
    14 July 1789|14/07/1789¦14 July 1789|1789-07-14¦4 July 1776|the 4th of July, 1776¦9 мая 1945 года|09.05.1945¦5 May|may 5
    50%|50 percent¦4|x = 4¦cm³|cm3¦Cl⁻|Cl-¦3 × 10⁸ m/s|3e8 m/s¦молоко́|молоко¦Stop!|stop¦e-mail|email¦El corazón|el corazón
    1½|1 1/2¦1½|1.5¦x ≥ 3|x>=3¦±2|+-2¦√2|sqrt(2)¦180°|180 degrees¦5 Ω|5 ohms¦1914–1918|1914-18¦cœur|coeur¦heureux/-euse|heureuse
    mass × acceleration|mass x acceleration¦Joule (J)|J¦Carbon dioxide (CO₂)|carbon dioxide¦ребёнок|ребенок¦CPU|cpu¦el/la guía|la guía`,
  nearly: `café|cafe¦photosynthesis|photosinthesis¦Newton|Netwon¦él|el¦año|ano¦habló|hablo¦adduction|abduction¦CO|Co¦Co|co
    tt|Tt¦G|g¦5 mW|5 MW¦CO2|Co2¦AaBb|AABB¦red, green|red¦red, green|green, red¦el perro|perro¦el perro|la perro¦a book|to book
    iron (III) oxide|iron oxide¦distance / time|time¦20 m/s|20¦sodium/potassium pump|sodium¦a few|few¦A minor|minor
    Paris|Paris or Rome¦miles/hour|miles¦sodium sulphate|sodium sulfate¦Isaac Newton|Newton¦bank / bench|bank, river¦50%|50
    porque|por que¦Nm|nm¦Na|NA¦pV = nRT|pv = nrt¦Maße|Masse¦a veces|veces¦to the park|park¦nucleus|nucleas¦volts / amps|amps¦O₂⁻|O²⁻`,
  wrong: `1945|1946¦5|-5¦0.5|5¦cat|car¦hypertonic|hypotonic¦Na+|Na-¦sodium+|sodium-¦x + y|x - y¦H2O|H2O2¦1, 2|12¦?|!¦か|が
    it decreases the rate|it increases the rate¦endothermic reaction|exothermic reaction¦hyperthyroidism|hypothyroidism
    World War II|World War I¦iron(III) oxide|iron(II) oxide¦biotic|abiotic¦1 / 2|1¦1,000|1¦1|1,000¦3.142|3142¦3142|3.142
    alkane|alkene¦nitrate|nitrite¦hablo|habla¦a-b|ab¦x^-1|x-1¦2^3|23¦5!|5¦m/s|m¦km/h|km¦1/2|2/4¦x = 4|y = 4¦soluble|not soluble
    4 July 1776|7/4/1776¦14 July|14 de julio¦tres|3¦f(x)|f¦poly(ethene)|poly¦1.5|1,500¦sin(x)|sin¦-4|4¦x > 2|x < 2
    1½|11/2¦3|12/4¦2500|2.500¦2,8,1|28.1¦(1,2)|(1.2)¦0.3...|0.3`,
};

test.each(
  Object.entries(VERDICTS).flatMap(([verdict, pairs]) =>
    pairs.split(/¦|\n +/).map((pair) => [...pair.split("|"), verdict]),
  ),
)("for %s, %s is %s", (answer, typed, verdict) => expect(judge(typed, answer)).toBe(verdict));

test.each([
  ["Paris is in [...]", "Paris is in France\nOn the Seine", "france", "right"],
  ["der Hund", "dog\nDer Hund bellt.", "dog", "right"],
  ["What’s in an atom?", "protons\nneutrons\nelectrons", "protons", "nearly"],
  ["Name the three states of matter", "solid; liquid; gas", "gas", "nearly"],
  ["What are the products of respiration?", "carbon dioxide; water", "water", "nearly"],
  ["Who made up the Triple Entente?", "Britain; France; Russia", "France", "nearly"],
  ["Solve for x", "5", "y = 5", "wrong"],
  ["Products of photosynthesis?", "glucose; oxygen", "oxygen", "nearly"],
  ["What does banco mean?", "bank / bench", "bench", "right"],
  ["Give the formula for magnification", "image / object", "image", "nearly"],
  ["Write 1/2 as a decimal", "0.5", "1/2", "nearly"],
  ["Write 3,000 in standard form", "3 × 10³", "3000", "nearly"],
  ["Write 3,000 in standard form", "3 × 10³", "3x10^3", "right"],
  ["How many sides has a hexagon?", "6", "six", "right"],
])("asked %s, for %s, %s is %s", (prompt, answer, typed, verdict) =>
  expect(judge(typed, answer, prompt)).toBe(verdict),
);

test("a wrong choice is never nearly right, and a choice may be typed by the label that it is shown with", () => {
  expect(judge("Ethane", "Ethanes", "?", ["ethane"])).toBe("wrong");
  expect(judge("Co", "CO", "?", ["Co"])).toBe("wrong");
  const shown = ["Neon", "Argon", "Both A and B"];
  expect(["c", "A"].map((typed) => judge(typed, shown[2], "?", shown.slice(0, 2), shown))).toEqual(["right", "wrong"]);
});

test("an answer is right as it is written, and never with one of its letters or figures changed", () => {
  const words = fc.array(fc.stringMatching(/^([b-z]{4,9}|[1-9]\d{0,3})$/), { minLength: 1, maxLength: 4 });
  fc.assert(
    fc.property(words, fc.nat(), (parts, place) => {
      const answer = parts.join(" and ");
      const at = place % answer.length;
      const changed = answer.slice(0, at) + (answer[at] === "7" ? "8" : "7") + answer.slice(at + 1);
      expect([judge(answer, answer), judge(changed, answer) === "right"]).toEqual(["right", false]);
    }),
  );
});
