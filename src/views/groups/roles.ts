import { z } from "zod";
import { BLANK, inRows, type Line, line, type Reply, say } from "../../chat/reply.js";
import type { RoleCheck } from "../../core/group-chat.js";
import type { Translator } from "../../language/translator.js";
import type { EarnedRole, StreakRole } from "../../study/groups/roles.js";
import type { ButtonKind } from "../buttons.js";
import { defineButton } from "../buttons.js";
import { someNames } from "../common.js";
import { groupTitle } from "./names.js";

export const approveRoleButton: ButtonKind<{ roleId: string }> = defineButton(
  "g-role",
  { roleId: z.string() },
  { audience: "caller" },
);

export function roleObstacleLine({ name, obstacle = "gone" }: RoleCheck, t: Translator): Line {
  return line`⚠️ ${t("group.role.obstacle", { obstacle, name })}`;
}

export function streakRolesView(roles: readonly StreakRole[], checks: readonly RoleCheck[], t: Translator): Reply {
  if (roles.length === 0) return say(t("group.role.none"));
  const lines = roles.flatMap(({ days, roleId, name }) => {
    const check = checks.find(({ id }) => id === roleId);
    return [
      t("group.role.line", { name: check?.name || name, days }),
      ...(check?.obstacle ? [roleObstacleLine(check, t)] : []),
    ];
  });
  const waiting = roles.filter(
    ({ roleId, isApproved }) => !isApproved && !checks.some(({ id, obstacle }) => id === roleId && obstacle),
  );
  const buttons = waiting.map(({ roleId, name }) =>
    approveRoleButton.button(t.text("group.role.approve", { name }), { roleId }),
  );
  return {
    lines: [
      t("group.role.heading"),
      ...lines,
      ...(waiting.length > 0
        ? [BLANK, t("group.role.unapproved", { names: someNames(waiting, waiting.length, t) })]
        : []),
    ],
    buttons: inRows(buttons, 2),
  };
}

export function roleEarnedView({ name, days, group }: EarnedRole, t: Translator): Reply {
  return say(t("group.role.earned", { name, days, title: groupTitle(group, t) }));
}
