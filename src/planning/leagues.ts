interface Entrant {
  score: number;
  rank: number;
}

const LEAGUE_SIZE = 30;
export const MOST_PROMOTED: number = 5;

/** Cuts a list, in its order, into leagues that differ in size by one at most. */
export function cutIntoLeagues<T>(members: readonly T[]): T[][] {
  const count = Math.max(Math.round(members.length / LEAGUE_SIZE), 1);
  const startOf = (index: number): number => Math.round((index * members.length) / count);
  return Array.from({ length: count }, (_, index) => members.slice(startOf(index), startOf(index + 1)));
}

/**
 * Takes last week's leagues, from the top and each ranked, and returns everyone in their new order. A league's best
 * change places with the last of the one above, if they have points. A shared first place yields only to more points.
 */
export function promote<T extends Entrant>(leagues: readonly (readonly T[])[]): T[] {
  const countSwaps = (upper: readonly T[] = [], lower: readonly T[] = []): number =>
    lower.slice(0, Math.min(MOST_PROMOTED, upper.length / 2, lower.length / 2)).filter(({ score }, index) => {
      const last = upper.at(-1 - index) as T;
      return score > (last.rank === 1 ? last.score : 0);
    }).length;
  return leagues.flatMap((league, index) => {
    const [upper = [], lower = []] = [leagues[index - 1], leagues[index + 1]];
    const [upCount, downCount] = [countSwaps(upper, league), countSwaps(league, lower)];
    return [
      ...upper.slice(upper.length - upCount),
      ...league.slice(upCount, league.length - downCount),
      ...lower.slice(0, downCount),
    ];
  });
}
