export type Quality = 0 | 1 | 2 | 3 | 4 | 5;

/** A mark as the student gave it, so that a change of rules can regrade it. A grade keeps the worth that it had. */
export type Mark =
  | { kind: "score"; score: number; outOf: number }
  | { kind: "percent"; percent: number }
  | { kind: "grade"; grade: string; percent: number }
  | { kind: "quality"; quality: Quality };

/** A result, as opposed to how a review felt. */
export type TestMark = Exclude<Mark, { kind: "quality" }>;

export type Rating = "Forgot" | "Hard" | "Good" | "Easy";

export const RATINGS: readonly (readonly [Rating, Quality])[] = [
  ["Forgot", 1],
  ["Hard", 3],
  ["Good", 4],
  ["Easy", 5],
];

/** What a grade is worth when it is stored as a bare letter. These can never change. */
export const LETTER_PERCENTS: ReadonlyMap<string, number> = new Map(
  Object.entries({ "A*": 90, A: 80, B: 70, C: 60, D: 50, E: 40, F: 0, U: 0 }),
);

export function isQuality(value: number): value is Quality {
  return Number.isInteger(value) && value >= 0 && value <= 5;
}

export function isPass(quality: Quality): boolean {
  return quality >= 3;
}

/** Drops the noise of binary fractions, so that 0.57 × 100 is 57 and not just under it. */
export function withoutFloatError(value: number): number {
  return Math.round(value * 1e9) / 1e9;
}

export function percentOf(mark: TestMark): number {
  return mark.kind === "score" ? withoutFloatError((mark.score * 100) / mark.outOf) : mark.percent;
}

/** The one spelling in which marks are stored and exported: `17/20`, `85%`, `A*`, `B+=73` or `q4`. */
export function encodeMark(mark: Mark): string {
  switch (mark.kind) {
    case "score":
      return `${mark.score}/${mark.outOf}`;
    case "percent":
      return `${mark.percent}%`;
    case "grade":
      return LETTER_PERCENTS.get(mark.grade) === mark.percent ? mark.grade : `${mark.grade}=${mark.percent}`;
    case "quality":
      return `q${mark.quality}`;
  }
}

export function decodeMark(text: string): Mark {
  const letterPercent = LETTER_PERCENTS.get(text);
  if (letterPercent !== undefined) return { kind: "grade", grade: text, percent: letterPercent };
  if (text.includes("=")) {
    const [grade = "", percent] = text.split("=");
    return { kind: "grade", grade, percent: Number(percent) };
  }
  if (text.startsWith("q")) return { kind: "quality", quality: Number(text.slice(1)) as Quality };
  if (text.endsWith("%")) return { kind: "percent", percent: Number(text.slice(0, -1)) };
  const [score, outOf] = text.split("/");
  return { kind: "score", score: Number(score), outOf: Number(outOf) };
}
