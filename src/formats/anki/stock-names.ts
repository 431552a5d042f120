// Anki names its own note types and first deck in the language that it was set up in.

export const REVERSED_TYPE: RegExp = /revers|invertid|inversée|umgekehrt|обратн/i;
export const OPTIONAL_TYPE: RegExp = /op[tc]ionn?[ae]l|по выбору|необязательн|опциональн/i;
export const DEFAULT_DECK: RegExp = /^(Default|Predeterminado|Padrão|По умолчанию|Par défaut|Standard)$/;
