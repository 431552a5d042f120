/** A shape over part of a picture. Its figures are fractions of the picture's width and height. */
export interface Mask {
  /** The one that is `asked` stands out, and is only outlined once it is `shown`. */
  state: "asked" | "hidden" | "shown";
  shape: "box" | "oval" | "polygon";
  /** Left, top, width and height, or a polygon's corners. */
  figures: number[];
}

const STATES = ["asked", "hidden", "shown"] as const;
const SHAPES = ["box", "oval", "polygon"] as const;
const PARTS = 1_000;

export function encodeMasks(masks: readonly Mask[]): string {
  return masks
    .map(({ state, shape, figures }) => `;${state[0]}${shape[0]}${figures.map((figure) => Math.round(figure * PARTS))}`)
    .join("");
}

export function decodeMasks(text: string): Mask[] {
  return text.split(";").flatMap((mask) => {
    const [state, shape] = [STATES.find((own) => own[0] === mask[0]), SHAPES.find((own) => own[0] === mask[1])];
    const figures = mask
      .slice(2)
      .split(",")
      .map((figure) => Number(figure) / PARTS);
    return state && shape && figures.every(Number.isFinite) ? { state, shape, figures } : [];
  });
}
