import { message } from "../core/message.js";
import { privacyView } from "../views/account/privacy.js";
import type { Feature } from "./define.js";
import { defineCommand } from "./define.js";

export const privacy: Feature = defineCommand({
  name: "privacy",
  description: message("privacy.description"),
  example: message("privacy.example"),
  work: "light",
  audience: "caller",
  isImpersonal: true,
  isForLeavers: true,
  run: ({ operator, request, t }) => privacyView(operator, request.caller, t),
});
