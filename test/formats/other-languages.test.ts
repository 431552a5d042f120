import { expect, test } from "vitest";
import { digest, read } from "../support/files.js";
import { labels, student } from "../support/world.js";

const TODAY = "2027-01-04";

test.each([
  ["Предмет;Тема;Балл;Из;Оценка;Дата\nХимия;Кислоты;14;20;4;5 июня 2026 г.", ["Химия > Кислоты | 2026-06-05 14/20"]],
  [
    "Тема;Оценка (из 5);Дата\nКислоты;4;пт, 5 июн.\nСоли;5;05.дек.26",
    ["Кислоты | 2026-06-05 4/5", "Соли | 2026-12-05 5/5"],
  ],
  [
    "Asignatura;Tema;Calificacion;Sobre;Fecha\nQuímica;Moles;8,5;10;5 de junio de 2026",
    ["Química > Moles | 2026-06-05 8.5/10"],
  ],
  ["TEMA,Nota sobre 10,Fecha del examen\nMoles,7,05-ene-2026", ["Moles | 2026-01-05 7/10"]],
  [
    "Materia,Topico,Acertos,Total de questões,Data\nQuímica,Mol,14,20,5 de out. de 2026",
    ["Química > Mol | 2026-10-05 14/20"],
  ],
  ["Assunto,Nota 1,Nota 2\nMol,14 de 20,3/4", [`Mol | ${TODAY} 14/20 | ${TODAY} 3/4`]],
  ["Tema,Notas\nMoles,14/20\nGases,faltó", [`Moles | ${TODAY} 14/20`, "Gases"]],
  ["Tema,Notas\nMoles,repasar la tabla\nGases,preguntar", ["Moles", "Gases"]],
  ["Tema,Nota,Calificación\nMoles,repasar,7/10", [`Moles | ${TODAY} 7/10`]],
  ["Тема,Результат\nКислоты,Трудно\nСоли,Не помню", [`Кислоты | ${TODAY} q3`, `Соли | ${TODAY} q1`]],
  ["Вопрос;Ответ\nСтолица Франции?;Париж", ["Столица Франции? | Париж"]],
  ["Кислоты 14 из 20\nMoles 12 de 20", [`Кислоты | ${TODAY} 14/20`, `Moles | ${TODAY} 12/20`]],
  ["Inglés,Español\ndog,perro\ncat,gato", ["dog | perro", "cat | gato"]],
  ["Word,DE\ndog,Hund\ncat,Katze", ["dog | Hund", "cat | Katze"]],
  ["dog,perro\ngood,bien\nbad,mal\neasy,fácil", ["dog | perro", "good | bien", "bad | mal", "easy | fácil"]],
  ["English,Spanish\nwell,bien\nbadly,mal", ["well | bien", "badly | mal"]],
  ["examen,exam\ntarea,homework", ["examen | exam", "tarea | homework"]],
  [
    "Topic,Score,Out of\nDE,12,15\nMax (local),7,8\nVectors,9,10",
    [`DE | ${TODAY} 12/15`, `Max (local) | ${TODAY} 7/8`, `Vectors | ${TODAY} 9/10`],
  ],
  ["Тема;Тест 1\nМакс. балл;20\nСоли;14", [`Соли | ${TODAY} 14/20`]],
  ["Тема;Оценка (из 5)\nСоли;4-\nГазы;отсутствовал", [`Соли | ${TODAY} 4/5`, "Газы"]],
  ["week\tsemana\ndog\tperro", ["week | semana", "dog | perro"]],
  ["test\tprueba\ndog\tperro", ["test | prueba", "dog | perro"]],
])("%j is read", async (text, topics) => {
  expect(await digest(text)).toEqual(topics);
});

test.each([
  "Тема;Оценка\nКислоты;4\nСоли;5",
  "Tema;Nota\nMoles;8,5\nGases;7",
  "Assunto;Notas\nMol;8\nGases;10",
  "Tema;Nota final (0-10)\nMoles;8\nGases;7",
])("the scale of %j is asked for", async (text) => {
  await expect(read(text)).rejects.toThrow(/out of/);
});

test("a sheet of school grades is offered the five-point scale", async () => {
  const { me } = await student("telegram");
  const file = { name: "оценки.csv", bytes: Buffer.from("Тема;Оценка\nСоли;4\nГазы;3") };
  expect(labels(await me.send("/import", file))).toContain("Out of 5");
});
