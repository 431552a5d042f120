import type { Line, Reply } from "../../chat/reply.js";
import { BLANK, line, say, sentences, strong } from "../../chat/reply.js";
import { present } from "../../core/lists.js";
import { clip } from "../../core/text.js";
import type { Translator } from "../../language/translator.js";
import type { Day } from "../../scheduling/day.js";
import type { Forecast } from "../../scheduling/forecast.js";
import { STATUSES, statusOn } from "../../scheduling/retention.js";
import type { DetailStats, SubjectStats } from "../../study/progress/stats.js";
import type { NumberButton } from "../buttons.js";
import { defineButton } from "../buttons.js";
import { percentWords, someNames, statusWords } from "../common.js";

export const showTrackRecord: NumberButton = defineButton("forecast", {});

const MOST_NAMES = 4;
const MOST_OVERRATED = 3;

function subjectLine({ subject, topics }: SubjectStats, today: Day, t: Translator): Line {
  const statuses = topics.map(({ progress }) => statusOn(progress, today));
  const counts = STATUSES.flatMap((status) => {
    const count = statuses.filter((other) => other === status).length;
    return count > 0 ? t.text("stats.statusCount", { count, status: statusWords(status, t) }) : [];
  });
  return line`• ${strong(clip(subject, 40))}: ${t.list(counts)}`;
}

export function statsDetailsView(stats: DetailStats, t: Translator): Reply {
  const { today, total, started, dueToday, overdue, restingCount, atRisk, critical, needingAttention, overrated } =
    stats;
  const rest = t.text(stats.subjects.length > 1 ? "stats.otherTopics" : "stats.allTopics");
  const counts = present([
    t.text("stats.dueCounts", { dueToday, overdue }),
    restingCount > 0 && t.text("stats.resting", { count: restingCount }),
    t.text("stats.atRisk", { atRisk, critical }),
  ]);
  const heading = t("topics.list.heading", { count: total });
  return {
    lines: present([
      started > 0
        ? line`${heading} · ${t("stats.average", { freshness: percentWords(stats.averageRetention, t) })}`
        : heading,
      [counts.join(" · ")],
      ...stats.subjects.map((own) => subjectLine({ ...own, subject: own.subject || rest }, today, t)),
      BLANK,
      needingAttention.length > 0 && t("stats.needsAttention", { names: someNames(needingAttention, MOST_NAMES, t) }),
      t("stats.nextWeek", { count: stats.reviewsNextWeek }),
      overrated.length > 0 && t("stats.overrated", { names: someNames(overrated, MOST_OVERRATED, t) }),
      started > 0 && t("common.freshness"),
    ]),
    buttons: [[showTrackRecord.button(t.text("stats.trackRecord"), {})]],
  };
}

export function trackRecordView(track: Forecast["track"] | undefined, t: Translator): Reply {
  if (!track) return say(t("stats.trackRecord.tooSoon"));
  const { reviews, passes, expectedPasses, loss, plainLoss } = track;
  return say(
    sentences(
      t("stats.trackRecord.counts", { reviews, expected: Math.round(expectedPasses), passes }),
      t(loss < plainLoss ? "stats.trackRecord.closer" : "stats.trackRecord.noCloser"),
    ),
  );
}
