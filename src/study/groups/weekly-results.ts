import { setImmediate as yieldToCommands } from "node:timers/promises";
import { groupBy, present } from "../../core/lists.js";
import type { Period } from "../../planning/board.js";
import type { Some } from "../../planning/course.js";
import type { Day } from "../../scheduling/day.js";
import type { Group } from "../../store/groups.js";
import type { Services } from "../core/services.js";
import { MOST_ROLL_CALLS } from "./board.js";
import type { GoalProgress } from "./goal.js";
import { goalProgress } from "./goal.js";
import type { GroupName } from "./group.js";
import { partnerOf } from "./group.js";
import { drawLeagues, groupByLeague } from "./leagues.js";
import { classMembers, memberNames } from "./membership.js";
import type { Placing } from "./placings.js";
import { byPoints, placings } from "./placings.js";
import type { RollCall } from "./roll-call.js";

/** Those who share a place. */
export interface NamedPlace extends Pick<Placing, "rank" | "score"> {
  names: Some<string>;
  /** It is absent where they differ, by a day off. */
  studiedCount?: number;
}

/** Nobody is named for having done nothing. */
export interface WeeklyResults {
  week: Period;
  /** These are the top league's, where there were leagues. */
  places: NamedPlace[];
  /** These won each of the next few leagues. */
  leagueWinners: (NamedPlace & { league: number })[];
  /** How many leagues the new week has, or 0. */
  leagueCount: number;
  /** It is absent for a week that was played on one board. */
  promotedCount?: number;
  /** How many more earned points than the places hold. */
  moreEarners: number;
  mostImproved?: { name: string; from: number; to: number };
  goal?: GoalProgress;
  partner?: GroupName;
}

/** With the longest names, these fill one message. */
const MOST = { places: 10, names: 30, leagues: 6, namesInLeague: 3 };

/** Groups the first places of a ranked list by who shares them. */
function takePlaces(ranked: readonly Placing[]): Placing[][] {
  const earners = ranked.filter(({ score, rank }) => score > 0 && rank <= MOST.places);
  return [...groupBy(earners, ({ rank }) => rank).values()];
}

/** A newcomer gains only from nothing, so they are named only where nobody else has gained. */
function findMostImproved(all: readonly Placing[], before: readonly Placing[]) {
  const formerCounts = new Map(before.map(({ studentId, studiedCount }) => [studentId, studiedCount]));
  return all
    .map(({ studentId, studiedCount, isNew }) => ({
      studentId,
      isNew,
      from: formerCounts.get(studentId) ?? 0,
      to: studiedCount,
    }))
    .filter(({ from, to }) => to > from)
    .sort((a, b) => +a.isNew - +b.isNew || b.to - b.from - (a.to - a.from) || b.from - a.from)[0];
}

/** Undefined for a week in which nobody earned anything. Those who are named are first checked to be still there. */
export async function weeklyResults(
  services: Services,
  rollCall: RollCall,
  group: Group,
  monday: Day,
): Promise<WeeklyResults | undefined> {
  const week = { firstDay: monday, lastDay: monday + 6 };
  const leagueCount = await drawLeagues(services, group);
  for (let round = 1; ; round++) {
    const all = await placings(services, group, "week", week);
    const earnerCount = all.filter(({ score }) => score > 0).length;
    if (earnerCount === 0) return undefined;
    await yieldToCommands();
    const improved = findMostImproved(
      all,
      byPoints(services, group, "week", { firstDay: monday - 7, lastDay: monday - 1 }),
    );
    // Someone who joined after the week's last draw was in its lowest league.
    const lowest = leagueCount > 0 ? all.reduce((most, { lastLeague }) => Math.max(most, lastLeague), 0) : 0;
    const inLeagues =
      lowest > 0 ? all.map((placing) => ({ ...placing, lastLeague: placing.lastLeague || lowest })) : [];
    const [top = all, ...lower] = groupByLeague(inLeagues, "lastLeague");
    const places = takePlaces(top);
    const winners = lower.flatMap((league) => takePlaces(league).slice(0, 1)).slice(0, MOST.leagues);
    const named = [
      ...places.flat().slice(0, MOST.names),
      ...winners.flatMap((tied) => tied.slice(0, MOST.namesInLeague)),
    ];
    const ids = [...named, ...present([improved])].map(({ studentId }) => studentId);
    if ((await rollCall(classMembers(services, group, ids))) && round < MOST_ROLL_CALLS) continue;

    const names = memberNames(services, group, ids);
    const describe = (tied: Placing[]): NamedPlace & { league: number } => {
      const { rank, score, lastLeague: league } = tied[0] as Placing;
      const first = tied.flatMap((one) => (named.includes(one) ? (names.get(one.studentId) ?? []) : []));
      const days = new Set(tied.map(({ studiedCount }) => studiedCount));
      return {
        rank,
        score,
        league,
        studiedCount: days.size === 1 ? [...days][0] : undefined,
        names: { count: tied.length, first },
      };
    };
    return {
      week,
      leagueCount,
      places: places.map(describe),
      leagueWinners: winners.map(describe),
      promotedCount:
        lower.length > 0 ? inLeagues.filter(({ league, lastLeague }) => league < lastLeague).length : undefined,
      moreEarners: earnerCount - places.flat().length - winners.flat().length,
      mostImproved: improved && { ...improved, name: names.get(improved.studentId) ?? "" },
      goal: goalProgress(services, group, week),
      partner: partnerOf(services, group),
    };
  }
}
