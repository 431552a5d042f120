CREATE TABLE `nicknames` (
	`entry_id` integer PRIMARY KEY NOT NULL,
	`student_id` integer NOT NULL,
	`name_key` text NOT NULL,
	FOREIGN KEY (`entry_id`) REFERENCES `history`(`id`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`student_id`) REFERENCES `students`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `nicknames_by_name` ON `nicknames` (`student_id`,`name_key`);