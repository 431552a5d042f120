import type { Line, Reply } from "../../chat/reply.js";
import { BLANK, line } from "../../chat/reply.js";
import { present } from "../../core/lists.js";
import { dateWords } from "../../language/dates.js";
import type { Translator } from "../../language/translator.js";
import type { Day } from "../../scheduling/day.js";
import type { NamedPlace, WeeklyResults } from "../../study/groups/weekly-results.js";
import { shared, shortcut } from "../buttons.js";
import { namesOf, personName } from "../common.js";
import { boardTitle, placeWords } from "./board.js";
import { goalResultLine } from "./goal.js";
import { partnerLines } from "./names.js";

function placeLine(lead: Line | string, { names, score, studiedCount }: NamedPlace, t: Translator): Line {
  const first = names.first.map((name) => personName(name, t));
  const who = first.length > 0 ? namesOf({ ...names, first }, first.length, t) : t("board.tie", names);
  const days = studiedCount === undefined ? "" : ` · ${t.text("board.studied", { count: studiedCount })}`;
  return line`${lead} ${who} · ${t("board.points", { count: score })}${days}`;
}

export function weeklyPostView(results: WeeklyResults, t: Translator): Reply {
  const { week, leagueCount, places, leagueWinners, promotedCount, moreEarners, mostImproved, goal, partner } = results;
  const dateOf = (day: Day): string => dateWords(day, week.lastDay, t);
  const hasTopLeague = promotedCount !== undefined && places.length > 0;
  return {
    lines: present([
      t("board.weekly.heading", { first: dateOf(week.firstDay), last: dateOf(week.lastDay) }),
      hasTopLeague && t("board.weekly.topLeague"),
      ...places.map((place) => placeLine(placeWords(place, t), place, t)),
      hasTopLeague && leagueWinners.length > 0 && BLANK,
      ...leagueWinners.map((place) => placeLine(t("board.weekly.league", { number: place.league }), place, t)),
      moreEarners > 0 && t("board.weekly.andMore", { count: moreEarners }),
      BLANK,
      mostImproved && t("board.weekly.improved", { ...mostImproved, name: personName(mostImproved.name, t) }),
      !!promotedCount && t("board.weekly.promoted", { count: promotedCount }),
      promotedCount === undefined && leagueCount > 0 && t("board.weekly.leaguesBegin", { count: leagueCount }),
      goal && goalResultLine(goal, t),
      t("board.weekly.newWeek"),
      ...partnerLines(partner, t),
    ]),
    buttons: [
      [
        shared(shortcut(boardTitle("week", t), "leaderboard")),
        shared(shortcut(t.text("group.join.button"), "group join")),
      ],
    ],
  };
}
