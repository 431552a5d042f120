import { type Mark, percentOf, type Quality, withoutFloatError } from "./mark.js";

export const RULE_SET_NAMES = ["standard", "tracker", "exam", "fluent"] as const;

export type RuleSetName = (typeof RULE_SET_NAMES)[number];

/** The settings that decide what a history means. */
export interface Rules {
  ruleSet: RuleSetName;
  /** A percentage. Only `standard` lets it move. */
  passMark: number;
  /** In hundredths, like every ease. */
  startingEase: number;
}

export const DEFAULT_RULES: Rules = { ruleSet: "standard", passMark: 70, startingEase: 250 };

export interface RuleSet {
  /** The lowest percentages that earn quality 1, 2, 3, 4 and 5. */
  bands: (passMark: number) => readonly number[];
  highestEase: number;
  multipliesByUpdatedEase: boolean;
  /** The long-gap rule applies to qualities below this. */
  longGapBelowQuality: number;
  hasTimingRules: boolean;
}

let latest = { pass: Number.NaN, bands: [0] };

/** A replay asks for the same bands at every mark, of which an import may bring 100,000. */
function bandsAround(pass: number): number[] {
  if (latest.pass !== pass) {
    const bands = [pass - 20, pass - 10, pass, pass + (100 - pass) / 3, pass + (2 * (100 - pass)) / 3];
    latest = { pass, bands: bands.map(withoutFloatError) };
  }
  return latest.bands;
}

const PLAIN = { highestEase: Infinity, multipliesByUpdatedEase: true, longGapBelowQuality: 0, hasTimingRules: false };

export const RULE_SETS: Record<RuleSetName, RuleSet> = {
  standard: { ...PLAIN, bands: bandsAround, longGapBelowQuality: 4, hasTimingRules: true },
  tracker: { ...PLAIN, bands: () => [30, 50, 70, 90, 100] },
  exam: { ...PLAIN, bands: () => [50, 60, 70, 80, 90], highestEase: 250, longGapBelowQuality: Infinity },
  fluent: { ...PLAIN, bands: () => [20, 40, 60, 80, 100], multipliesByUpdatedEase: false },
};

export function qualityOf(mark: Mark, rules: Rules): Quality {
  if (mark.kind === "quality") return mark.quality;
  const percent = percentOf(mark);
  return RULE_SETS[rules.ruleSet].bands(rules.passMark).filter((lowest) => percent >= lowest).length as Quality;
}
