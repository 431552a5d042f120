import { workerData } from "node:worker_threads";
import { writeBackup } from "../store/backup.js";

writeBackup(workerData.databasePath, workerData.destination);
