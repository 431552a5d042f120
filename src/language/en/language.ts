export const language = {
  "language.description": "Choose which language I speak",
  "language.example": "/settings language english",
  "language.label": "Language",
  "import.setting.language": "language",
  "language.question": "Which language would you like?",
  "language.unknown": "I don’t speak “{text}” yet. I speak {languages}.",
  // These two are shown in the language that is offered, and name it.
  "language.offer": "I also speak English.",
  "language.offer.accept": "Switch to English",

  "group.language.description": "Admins: set the language of what everyone here sees",
  "group.language.example": "/group language english",
  "group.language.question": "Which language for the whole group?",
  "group.language.done": "I’ll speak English to the whole group. In private, each member keeps their own language.",
  "group.setup.language": "Language: {language}",
} as const;
