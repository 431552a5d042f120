export const language = {
  "language.description": "The language that I speak to you",
  "language.example": "/settings language english",
  "language.label": "Language",
  "import.setting.language": "language",
  "language.question": "Which language shall I speak?",
  "language.unknown": "I do not speak “{text}” yet. I speak {languages}.",
  // These two are shown in the language that is offered, and name it.
  "language.offer": "I also speak English.",
  "language.offer.accept": "Switch to English",

  "group.language.description": "Admins: set the language of what everyone here sees",
  "group.language.example": "/group language english",
  "group.language.question": "Which language shall I speak to the whole group?",
  "group.language.done": "I will speak English to the whole group. In private, each member keeps their own language.",
  "group.setup.language": "Language: {language}",
} as const;
