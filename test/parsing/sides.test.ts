import { expect, test } from "vitest";
import { judgeAnswer } from "../../src/parsing/answers.js";
import { readTypedCloze } from "../../src/parsing/cloze.js";
import { splitAtArrows } from "../../src/parsing/questions.js";
import { plainSide, splitSide } from "../../src/parsing/sides.js";

const tex = String.raw;
const isDrawn = (side: string) => splitSide(side).some(({ kind }) => kind === "formula");

test.each([
  [tex`\(T = 2\pi\sqrt{\frac{l}{g}}\)`, "T = 2π√(l/g)"],
  [tex`$E = \frac{1}{2}mv^2$`, "E = ½mv²"],
  [tex`$\frac{a}{b}c$ and $\frac{dy}{dx} = 3x^{-2}$`, "(a/b)c and dy/dx = 3x⁻²"],
  [tex`$\sin^2\theta + 1 = -\log_{10} x$`, "sin²θ + 1 = −log₁₀ x"],
  [tex`$2\frac{a}{b}$`, "2(a/b)"],
  [tex`$\sqrt{x}y$ or $\sqrt[3]{8}$`, "√(x)y or ³√8"],
  [tex`\(\ce{2H2 + O2 -> 2H2O}\)`, "2H₂ + O₂ → 2H₂O"],
  [tex`$\ce{SO4^2-}$, $\ce{Na+}$ and $\ce{NH4+}$`, "SO₄²⁻, Na⁺ and NH₄⁺"],
  [tex`$x \in \mathbb{R}$, $90^\circ$, $\sin x \le 1$`, "x ∈ ℝ, 90°, sin x ≤ 1"],
  [tex`$\left(a_1\right)\,\text{mol dm}^{-3}$`, "(a₁) mol dm⁻³"],
  ["It costs $5 and $10, or $5-$10, or R$5 e US$ 3", "It costs $5 and $10, or $5-$10, or R$5 e US$ 3"],
  [tex`$a/\frac{b}{c}$, $a \div \frac{b}{c}$ and $\sin\frac{x}{2}$`, "a/(b/c), a ÷ (b/c) and sin (x/2)"],
  [tex`$\sqrt{x}\pi$`, "√(x)π"],
  ["H$_2$O, 10$^{-3}$, the $n$th, $5 - x$ and $ x^2 $", "H₂O, 10⁻³, the nth, 5 − x and x²"],
  ["Run `echo $a-$`, then $$ and $$", "Run `echo $a-$`, then $$ and $$"],
  [tex`sed 's/\(a\)/b/'`, tex`sed 's/\(a\)/b/'`],
  ["5$ or 6$, and echo $HOME/$USER", "5$ or 6$, and echo $HOME/$USER"],
])("%s is the text %s", (side, text) => {
  expect([plainSide(side), isDrawn(side)]).toEqual([text, false]);
});

test.each([
  tex`$\frac{-b \pm \sqrt{b^2-4ac}}{2a}$`,
  tex`\[\begin{pmatrix}1&2\\[2pt]3&4\end{pmatrix}\]`,
  tex`$e^{i\theta}$`,
  tex`$\vec{F}$`,
  tex`$2\sqrt[3]{8}$`,
  tex`$2\frac{3}{7}$`,
  tex`\({x^2}^3\)`,
  tex`\({\frac{a}{b}}^2\)`,
  tex`$\ce{A ->[heat] B}$`,
  tex`$\frac{1$`,
  `$${"{".repeat(500)}x$`,
])("%s is left to be drawn", (side) => {
  expect(isDrawn(side)).toBe(true);
});

test("an arrow inside a formula parts nothing", () => {
  expect(splitAtArrows(tex`Balance $\ce{H2 -> H}$ -> no`)).toEqual([tex`Balance $\ce{H2 -> H}$`, "no"]);
});

test.each([
  ["The ⟪nucleus⟫ holds DNA", "nucleus", "right"],
  ["The ⟪nucleus⟫ holds DNA", "DNA", "wrong"],
  ["$x^2$", "x²", "right"],
  ["$x^2$", "x^2", "right"],
  [tex`$\vec{F}$`, "F", "unmarked"],
  [`dog ⟦sound:${"a".repeat(32)}⟧`, "dog", "right"],
  ["", "anything", "unmarked"],
])("for the answer %j, %j is %s", (answer, typed, verdict) => {
  expect(judgeAnswer(typed, { prompt: "?", answer, wrongChoices: [] })).toBe(verdict);
});

test("a typed gap may hold maths, or stand beside it", () => {
  expect(
    readTypedCloze(tex`$\sqrt{\frac{a}{b}}$ is {{a root}} and {{$\frac{1}{x}$}}`).map(({ front }) => plainSide(front)),
  ).toEqual(["√(a/b) is [...] and 1/x", "√(a/b) is a root and [...]"]);
});
