// A program that prints its input as UTF-8.
import { buffer } from "node:stream/consumers";
import { decodeText } from "../formats/text.js";

process.stdout.write(decodeText(await buffer(process.stdin)).text);
