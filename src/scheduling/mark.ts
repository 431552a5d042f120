export type Quality = 0 | 1 | 2 | 3 | 4 | 5;

export type Grade = "A*" | "A" | "B" | "C" | "D" | "E" | "F" | "U";

/** A mark as the student gave it, so that a change of rules can regrade it. */
export type Mark =
  | { kind: "score"; score: number; outOf: number }
  | { kind: "percent"; percent: number }
  | { kind: "grade"; grade: Grade }
  | { kind: "quality"; quality: Quality };

export type Rating = "Forgot" | "Hard" | "Good" | "Easy";

export const RATINGS: readonly (readonly [Rating, Quality])[] = [
  ["Forgot", 1],
  ["Hard", 3],
  ["Good", 4],
  ["Easy", 5],
];

const GRADE_PERCENTS: Record<Grade, number> = { "A*": 90, A: 80, B: 70, C: 60, D: 50, E: 40, F: 0, U: 0 };

export function isGrade(text: string): text is Grade {
  return Object.hasOwn(GRADE_PERCENTS, text);
}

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

export function percentOf(mark: Exclude<Mark, { kind: "quality" }>): number {
  if (mark.kind === "grade") return GRADE_PERCENTS[mark.grade];
  return mark.kind === "percent" ? mark.percent : withoutFloatError((mark.score * 100) / mark.outOf);
}

/** The one spelling in which marks are stored and exported: `17/20`, `85%`, `A*` or `q4`. */
export function encodeMark(mark: Mark): string {
  switch (mark.kind) {
    case "score":
      return `${mark.score}/${mark.outOf}`;
    case "percent":
      return `${mark.percent}%`;
    case "grade":
      return mark.grade;
    case "quality":
      return `q${mark.quality}`;
  }
}

export function decodeMark(text: string): Mark {
  if (isGrade(text)) return { kind: "grade", grade: text };
  if (text.startsWith("q")) return { kind: "quality", quality: Number(text.slice(1)) as Quality };
  if (text.endsWith("%")) return { kind: "percent", percent: Number(text.slice(0, -1)) };
  const [score, outOf] = text.split("/");
  return { kind: "score", score: Number(score), outOf: Number(outOf) };
}
