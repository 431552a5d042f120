import { expect, test } from "vitest";
import { judgeAnswer } from "../../src/parsing/answers.js";

const VERDICTS = {
  right: `Neutral|  neutral. ;carbon dioxide|CarbonDioxide;1000|1,000;1,000|1 000;0.5|,5;0.5|1/2;5|5.0;6.02e23|6,02 x 10^23;12|١٢
    9.8 m/s²|9,8m/s^2;Straße|STRASSE;1,234.5|1234.5;el gato (m.)|el gato;well-known|well known;1939-1945|1939 - 1945
    2, 3|2,3;(3, 4)|(3,4);1914–1918|1914-1918;1 / 2|0.5;1000|10^3;The mitochondria|mitochondria;3.142|3,142;1.000|1000`,
  slip: "café|cafe;photosynthesis|photosinthesis;Newton|Netwon;él|el;año|ano",
  wrong: `1945|1946;5|-5;0.5|5;cat|car;hypertonic|hypotonic;Na+|Na-;sodium+|sodium-;x + y|x - y;H2O|H2O2;1, 2|12;?|!;red, green|red;か|が
    it decreases the rate|it increases the rate;endothermic reaction|exothermic reaction;hyperthyroidism|hypothyroidism
    World War II|World War I;iron(III) oxide|iron(II) oxide;iron (III) oxide|iron oxide;la table|le table;biotic|abiotic
    distance / time|time;1 / 2|1;x (x+1)|x;1,000|1;3.142|3142;alkane|alkene;nitrate|nitrite;hablo|habla;1 2|12`,
};

test.each(
  Object.entries(VERDICTS).flatMap(([verdict, pairs]) =>
    pairs.split(/;|\n +/).map((pair) => [...pair.split("|"), verdict]),
  ),
)("for %s, %s is %s", (answer, typed, verdict) =>
  expect(judgeAnswer(typed, { prompt: "?", answer, wrongChoices: [] })).toBe(verdict),
);

test("any one meaning, or a cloze's gap, is right, and another known answer is no slip", () => {
  const judge = (typed, answer, prompt = "?", wrongChoices = []) =>
    judgeAnswer(typed, { prompt, answer, wrongChoices });
  expect(judge("bank", "bench; bank")).toBe("right");
  expect(judge("france", "Paris is in France\nOn the Seine", "Paris is in [...]")).toBe("right");
  expect(judge("Ethane", "Ethanes", "?", ["ethane"])).toBe("wrong");
  expect(judge("Co", "CO", "?", ["Co"])).toBe("wrong");
});
