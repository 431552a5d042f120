import { weekdayName } from "../language/dates.js";
import type { Translator } from "../language/translator.js";
import type { MemberCard } from "../study/groups/card.js";
import { drawPicture, type Picture } from "./canvas.js";
import { COLOURS, drawTitle, MARGIN, type Pen, WIDTH } from "./pen.js";

const GAP = 12;
const INNER_WIDTH = WIDTH - 2 * MARGIN;
const FIGURES = { top: 92, height: 150 };
const DAYS = { top: 350, height: 56 };
const WEEKS = 4;

export function memberCardChart(card: MemberCard, t: Translator): Promise<Picture> {
  const { name, streak, place, studyDays } = card;
  const figures = [
    [streak, t.text("board.card.streak", { count: streak })],
    place
      ? [t.text("board.card.place", { rank: place.rank }), t.text("board.card.rank", { count: place.among })]
      : ["–", t.text("board.card.unranked")],
    [studyDays.length, t.text("board.card.days", { count: studyDays.length })],
  ] as const;
  return drawPicture("card", { height: DAYS.top + WEEKS * (DAYS.height + GAP) - GAP + MARGIN }, (pen) => {
    drawTitle(pen, pen.label(name));
    const width = (INNER_WIDTH + GAP) / figures.length - GAP;
    figures.forEach(([figure, label], index) => {
      const left = MARGIN + index * (width + GAP);
      const centred = { align: "center", mostWidth: width - GAP } as const;
      pen.box([left, FIGURES.top], [width, FIGURES.height], COLOURS.paleBlue);
      pen.text(String(figure), [left + width / 2, FIGURES.top + 56], {
        size: 64,
        isBold: true,
        colour: COLOURS.blue,
        ...centred,
      });
      pen.text(label, [left + width / 2, FIGURES.top + 118], centred);
    });
    pen.text(t.text("board.card.weeks"), [MARGIN, DAYS.top - 68], { isBold: true });
    drawDays(pen, card, t);
  });
}

function drawDays(pen: Pen, { firstDay, today, studyDays }: MemberCard, t: Translator): void {
  const width = (INNER_WIDTH + GAP) / 7 - GAP;
  const leftOf = (index: number): number => MARGIN + (index % 7) * (width + GAP);
  for (let weekday = 0; weekday < 7; weekday++)
    pen.note(weekdayName(weekday, t), [leftOf(weekday) + width / 2, DAYS.top - 24], "center");
  for (let index = 0; firstDay + index <= today; index++) {
    const [left, top] = [leftOf(index), DAYS.top + Math.floor(index / 7) * (DAYS.height + GAP)];
    const hasStudied = studyDays.includes(firstDay + index);
    pen.box([left, top], [width, DAYS.height], hasStudied ? COLOURS.green : COLOURS.faint);
    if (hasStudied) pen.sign("✓", [left + width / 2, top + DAYS.height / 2], COLOURS.paper, 30);
  }
}
