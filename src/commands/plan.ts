import { replacing } from "../chat/reply.js";
import { message } from "../core/message.js";
import { planPage } from "../study/progress/plan-page.js";
import { partWithKey, readActivePart } from "../study/syllabus/parts.js";
import { flagChoice, knownChoices } from "../study/topics/known.js";
import { flagKnown, knownView } from "../views/exams/known.js";
import { leftOutView, planDaysView, planView, showDays, showLeftOut } from "../views/exams/plan.js";
import { chooseKnown } from "../views/offers.js";
import { defineCommand, type Feature, onPress } from "./define.js";
import { PART_OPTION } from "./options.js";

export const plan: Feature = {
  ...defineCommand({
    name: "plan",
    description: message("plan.description"),
    example: message("plan.example"),
    details: [message("plan.details")],
    options: { subject: PART_OPTION },
    run: async ({ context, t }, { subject }) => planView(await planPage(context, readActivePart(context, subject)), t),
  }),
  actions: [
    onPress(showDays, async ({ context, t }, { page, isTurn, partKey }) => ({
      ...planDaysView(await planPage(context, partWithKey(context, partKey)), page, t),
      replaces: isTurn === 1,
    })),
    onPress(showLeftOut, async ({ context, t }, { page, isTurn, partKey }) => ({
      ...leftOutView(await planPage(context, partWithKey(context, partKey)), page, t),
      replaces: isTurn === 1,
    })),
    onPress(chooseKnown, ({ context, t }, { page, isTurn }) => ({
      ...knownView(knownChoices(context), page, t),
      replaces: isTurn === 1,
    })),
    onPress(flagKnown, ({ context, t }, { topicId, isKnown, page }) => {
      flagChoice(context, topicId, isKnown === 1);
      return replacing(knownView(knownChoices(context), page, t));
    }),
  ],
};
