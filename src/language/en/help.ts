export const help = {
  "help.description": "See what I can do",
  "help.example": "/help log",
  "help.option": "A command to explain, such as log",
  "help.lead": "Log your marks, and I tell you what to revise before you forget it.",
  "help.more": "More on any of them: <cmd>/help log</cmd>",
  "help.unknown": "I have no command “{text}”.",
  "help.section.everyDay": "Every day",
  "help.section.progress": "Your progress",
  "help.section.exams": "Exams",
  "help.section.class": "Your class",
  "help.section.settingUp": "Setting up",
  "help.section.data": "Your data",
} as const;
