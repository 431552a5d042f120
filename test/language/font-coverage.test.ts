import { openSync } from "fontkit";
import { expect, test } from "vitest";
import { canDraw, fontFiles } from "../../src/charts/font.js";

/** The code points that the fonts have in both weights, in order. */
function readCovered() {
  const [regular, bold] = ["400", "700"].map(
    (weight) =>
      new Set(fontFiles().flatMap(({ family, path }) => (family.endsWith(weight) ? openSync(path).characterSet : []))),
  );
  return [...regular].filter((point) => bold.has(point)).sort((a, b) => a - b);
}

test("the list of what the fonts cover is current: renew it with npx vitest run font-coverage --update", async () => {
  const points = readCovered();
  const starts = points.filter((point, index) => points[index - 1] !== point - 1);
  const ends = points.filter((point, index) => points[index + 1] !== point + 1);
  const ranges = starts.map((start, index) => `${start.toString(16)}-${ends[index].toString(16)}`);
  const lines = ranges.join(" ").match(/\S.{0,115}(?= |$)/g);
  const source = [
    "// test/language/font-coverage.test.ts writes this from the fonts, as reading them in the bot takes 12 MB.",
    "",
    "/** Ranges of code points, in hexadecimal. */",
    "export const COVERED_RANGES: string = `",
    ...lines,
    "`;\n",
  ];
  await expect(source.join("\n")).toMatchFileSnapshot("../../src/charts/font-coverage.ts");
});

test("a text can be drawn exactly when the fonts have all of its signs", () => {
  const everyPoint = Array.from({ length: 0x20000 }, (_, point) => point);
  expect(everyPoint.filter((point) => canDraw(String.fromCodePoint(point)))).toEqual(readCovered());
  expect(["Ácidos", "Кислоты", "Acids 酸"].map(canDraw)).toEqual([true, true, false]);
});
