import { groupBy } from "../../core/lists.js";
import { LARGEST_SINGLE_BOARD, mondayOf, rank } from "../../planning/board.js";
import { cutIntoLeagues, promote } from "../../planning/leagues.js";
import type { Group } from "../../store/groups.js";
import { groupWithId, updateGroups } from "../../store/groups.js";
import { closeLeagues, findLeagueRange, memberCount, saveLeagues } from "../../store/members.js";
import { inTransaction } from "../../store/transactions.js";
import type { Services } from "../core/services.js";
import { whenWritable } from "../core/services.js";
import { classIds, groupToday } from "./group.js";
import type { Placing } from "./placings.js";
import { placings } from "./placings.js";

/** Sorts placings into their leagues, from the top down, and ranks each league. Those who had none come last. */
export function groupByLeague(placed: readonly Placing[], field: "league" | "lastLeague"): Placing[][] {
  const leagues = groupBy(placed, (placing) => placing[field] || Infinity);
  return [...leagues].sort(([a], [b]) => a - b).map(([, league]) => rank(league.map((placing) => ({ ...placing }))));
}

/**
 * Gives each member of a large class their league for this week, and returns how many leagues there are, or 0. It is
 * done when a board is first read, so a class that nobody looks at costs nothing.
 */
export async function drawLeagues(services: Services, group: Group): Promise<number> {
  const [{ db }, ids] = [services, classIds(group)];
  if (memberCount(db, ids) <= LARGEST_SINGLE_BOARD) return 0;
  const monday = mondayOf(groupToday(services, group));
  const isNewWeek = (): boolean => groupWithId(db, group.id)?.leagueWeek !== monday;
  const range = findLeagueRange(db, ids);
  if (!isNewWeek() && !range.hasUnplaced) return range.lowest;

  const placed = await placings(services, group, "week", { firstDay: monday - 7, lastDay: monday - 1 });
  const save = (firstLeague: number, members: Placing[]): void =>
    saveLeagues(db, ids, firstLeague, cutIntoLeagues(members.map(({ studentId }) => studentId)));
  const draw = (): void => {
    if (isNewWeek()) {
      closeLeagues(db, ids);
      save(1, promote(groupByLeague(placed, "league")));
      updateGroups(db, ids, { leagueWeek: monday });
    } else if (group.leagueWeek === monday) {
      // Those who joined this week go into the lowest league, which splits when it is full.
      const lowest = placed.filter(({ league }) => league === range.lowest);
      save(range.lowest || 1, [...lowest, ...placed.filter(({ league }) => league === 0 && range.lowest > 0)]);
    }
  };
  await whenWritable(services, () => inTransaction(db, draw));
  return findLeagueRange(db, ids).lowest;
}
