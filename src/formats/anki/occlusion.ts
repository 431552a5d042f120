import { Parser } from "htmlparser2";
import type { Mask } from "../../parsing/masks.js";
import { encodeMasks } from "../../parsing/masks.js";
import { PICTURE_MARK } from "../import/questions/file-question.js";

const figuresIn = (text = ""): number[] => text.match(/-?[\d.]+/g)?.map(Number) ?? [];

function withMasks(tag: string, masks: readonly Mask[]): string {
  return tag.replace(/⟧$/, `${encodeMasks(masks)}⟧`);
}

export const isOcclusion = (fields: string): boolean => fields.includes("::image-occlusion:");

/** Anki's own occlusion keeps each shape as a cloze. Gives the picture's tag for the front and for the back. */
export function maskByClozes(tag: string, field: string, number: number): [front: string, back: string] {
  const shapes = Array.from(
    field.matchAll(/\{\{c([\d,]+)::image-occlusion:(rect|ellipse|polygon):([^{}]*)\}\}/g),
    ([, numbers, kind, rest = ""]) => {
      const given = new Map(rest.split(":").map((pair) => pair.split("=") as [string, string]));
      const [left = 0, top = 0, width = 0, height = 0, rx = 0, ry = 0] = [
        "left",
        "top",
        "width",
        "height",
        "rx",
        "ry",
      ].map((name) => Number(given.get(name)) || 0);
      const corners = figuresIn(given.get("points"));
      // A polygon that has been dragged keeps its corners, and only its place changes.
      const shifts = [left, top].map(
        (edge, axis) => edge - Math.min(...corners.filter((_, index) => index % 2 === axis)),
      );
      const outline: Omit<Mask, "state"> =
        kind === "polygon"
          ? { shape: "polygon", figures: corners.map((figure, index) => figure + (shifts[index % 2] ?? 0)) }
          : { shape: kind === "rect" ? "box" : "oval", figures: [left, top, width || 2 * rx, height || 2 * ry] };
      return {
        outline,
        isAsked: figuresIn(numbers?.replaceAll(",", " ")).includes(number),
        staysHidden: given.get("oi") === "1",
      };
    },
  );
  const side = (state: Mask["state"]): string =>
    withMasks(
      tag,
      shapes.flatMap(({ outline, isAsked, staysHidden }) =>
        isAsked || staysHidden ? { ...outline, state: isAsked ? state : "hidden" } : [],
      ),
    );
  return [side("asked"), side("shown")];
}

function rotate(corners: readonly number[], [degrees = 0, centreX = 0, centreY = 0]: readonly number[]): number[] {
  const [cos, sin] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)];
  return corners.flatMap((figure, index) => {
    const [x, y] = [figure - centreX, (corners[index + 1] ?? 0) - centreY];
    return index % 2 ? [] : [centreX + x * cos - y * sin, centreY + x * sin + y * cos];
  });
}

/** The add-on Image Occlusion Enhanced keeps a card's shapes in a drawing, where the asked ones have a class. */
export function maskByDrawing(tag: string, svg: string): [front: string, back: string] {
  const masks: Mask[] = [];
  let size = [1, 1];
  const askedGroups: boolean[] = [];
  new Parser(
    {
      onopentag: (name, given) => {
        const [x = 0, y = 0, width = 0, height = 0, cx = 0, cy = 0, rx = 0, ry = 0] = "x y width height cx cy rx ry"
          .split(" ")
          .map((key) => Number.parseFloat(given[key] ?? "0"));
        const isAsked = given.class === "qshape" || (askedGroups.at(-1) ?? false);
        askedGroups.push(isAsked);
        if (name === "svg") size = [width, height];
        const outlines: Record<string, [Mask["shape"], number[]]> = {
          rect: ["box", [x, y, width, height]],
          ellipse: ["oval", [cx - rx, cy - ry, 2 * rx, 2 * ry]],
          polygon: ["polygon", figuresIn(given.points)],
        };
        const [shape, figures = []] = (Object.hasOwn(outlines, name) && outlines[name]) || [];
        // An empty frame points at something, and hides nothing.
        if (!shape || (given.fill === "none" && !isAsked)) return;
        const turn = figuresIn(/rotate\(([^)]*)/.exec(given.transform ?? "")?.[1]);
        const [left = 0, top = 0, across = 0, down = 0] = figures;
        const box = [left, top, left + across, top, left + across, top + down, left, top + down];
        const turned = turn[0] ? rotate(shape === "polygon" ? figures : box, turn) : undefined;
        masks.push({
          shape: turned ? "polygon" : shape,
          state: isAsked ? "asked" : "hidden",
          figures: (turned ?? figures).map((figure, index) => figure / (size[index % 2] || 1)),
        });
      },
      onclosetag: () => askedGroups.pop(),
    },
    { xmlMode: true },
  ).end(svg);
  if (!masks.some(({ state }) => state === "asked")) return [PICTURE_MARK, PICTURE_MARK];
  return [
    withMasks(tag, masks),
    withMasks(
      tag,
      masks.map((mask) => (mask.state === "asked" ? { ...mask, state: "shown" } : mask)),
    ),
  ];
}
