import { type Reply, replacing } from "../../chat/reply.js";
import { judgeAnswer } from "../../parsing/answers.js";
import type { Mark } from "../../scheduling/mark.js";
import { recordIfUnchanged, type Seen } from "../../study/marks/record.js";
import { missesOfHardCard, type OpenCard, openCard } from "../../study/review/cards.js";
import { putOffTopics } from "../../study/topics/edit.js";
import { cardBackView, cardNews } from "../../views/questions/cards.js";
import { feedbackOn } from "../../views/questions/feedback.js";
import { type Place, pickCardChoice, restCard, startCards, typeCardAnswer } from "../../views/today/buttons.js";
import type { News } from "../../views/today/entries.js";
import { putOffNews, ratedNews } from "../../views/today/review.js";
import { asRapid, type CommandCall, type Handler, onPress } from "../define.js";
import { draw, START } from "./draw.js";

const REST_DAYS = 30;
const FORGOT: Mark = { kind: "quality", quality: 1 };
const GOOD: Mark = { kind: "quality", quality: 4 };

/** Records a mark for a topic or a card, and draws what comes next. `feedback` is given where the bot did the marking. */
export function record(
  call: CommandCall,
  { topicId, lastEntryId, ...place }: Place & Seen,
  mark: Mark,
  feedback?: News,
): Reply {
  const { context, t } = call;
  const receipt = recordIfUnchanged(context, { topicId, lastEntryId }, mark, feedback === undefined);
  const [recorded] = receipt?.marks ?? [];
  const news =
    receipt && recorded?.topic.kind === "card"
      ? cardNews(receipt, place, { feedback, missCount: missesOfHardCard(context, recorded) }, t)
      : ratedNews(receipt, place, t);
  return replacing(draw(call, place, news));
}

function recordMarked(call: CommandCall, pressed: Place & Seen, { question }: OpenCard, isRight: boolean): Reply {
  return record(call, pressed, isRight ? GOOD : FORGOT, feedbackOn(question, { isRight }, call.t));
}

function withCard(call: CommandCall, pressed: Place & Seen, reply: (open: OpenCard) => Reply): Reply {
  const open = openCard(call.context, pressed.topicId);
  const { topicId: _, lastEntryId, ...place } = pressed;
  return open?.card.lastEntryId === lastEntryId
    ? reply(open)
    : replacing(draw(call, place, ratedNews(undefined, place, call.t)));
}

export const cardActions: readonly Handler[] = [
  onPress(startCards, (call, { partKey }) => draw(call, { ...START, view: "cards", partKey })),
  onPress(pickCardChoice, (call, { choice, ...pressed }) =>
    withCard(call, pressed, (open) => recordMarked(call, pressed, open, open.choices[choice] === open.question.answer)),
  ),
  {
    ...onPress(typeCardAnswer, (call, pressed, typed) =>
      withCard(call, pressed, (open) => {
        const verdict = judgeAnswer(typed, open.question, open.choices);
        const { view, skipped, partKey } = pressed;
        return verdict === "right"
          ? recordMarked(call, pressed, open, true)
          : replacing(cardBackView(open, { view, skipped, partKey }, { typed, isNear: verdict === "nearly" }, call.t));
      }),
    ),
    isRightAnswer: (context, { topicId, answer = "" }) => {
      const open = openCard(context, Number(topicId));
      return open !== undefined && judgeAnswer(answer, open.question, open.choices) === "right";
    },
  } satisfies Handler,
  onPress(restCard, (call, { topicId, ...place }) => {
    const rested = putOffTopics(call.context, [topicId], call.context.today + REST_DAYS);
    return replacing(draw(call, place, putOffNews(rested, place, call.t)));
  }),
].map(asRapid);
