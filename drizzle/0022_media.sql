CREATE TABLE `media` (
	`hash` text PRIMARY KEY NOT NULL,
	`extension` text NOT NULL,
	`bytes` blob NOT NULL
);
--> statement-breakpoint
CREATE TABLE `media_uses` (
	`hash` text NOT NULL,
	`question_id` integer,
	`version_id` integer,
	FOREIGN KEY (`question_id`) REFERENCES `questions`(`id`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`version_id`) REFERENCES `course_versions`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `media_uses_by_hash` ON `media_uses` (`hash`);--> statement-breakpoint
CREATE INDEX `media_uses_by_question` ON `media_uses` (`question_id`);--> statement-breakpoint
CREATE INDEX `media_uses_by_version` ON `media_uses` (`version_id`) WHERE version_id is not null;--> statement-breakpoint
CREATE TABLE `uploads` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`student_id` integer NOT NULL,
	`hash` text NOT NULL,
	`source_hash` text NOT NULL,
	`kind` text NOT NULL,
	`size` integer NOT NULL,
	`state` text NOT NULL,
	`check_at` integer NOT NULL,
	FOREIGN KEY (`student_id`) REFERENCES `students`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE UNIQUE INDEX `uploads_by_hash` ON `uploads` (`hash`,`student_id`);--> statement-breakpoint
CREATE INDEX `uploads_by_source` ON `uploads` (`student_id`,`source_hash`);--> statement-breakpoint
CREATE INDEX `uploads_by_check` ON `uploads` (`check_at`);--> statement-breakpoint
CREATE TRIGGER `media_goes_with_last_use` AFTER DELETE ON `media_uses` BEGIN
	DELETE FROM `media` WHERE `hash` = OLD.`hash`
		AND NOT EXISTS (SELECT 1 FROM `uploads` WHERE `hash` = OLD.`hash`)
		AND NOT EXISTS (SELECT 1 FROM `media_uses` WHERE `hash` = OLD.`hash`);
END;--> statement-breakpoint
CREATE TRIGGER `media_goes_with_last_upload` AFTER DELETE ON `uploads` BEGIN
	DELETE FROM `media` WHERE `hash` = OLD.`hash`
		AND NOT EXISTS (SELECT 1 FROM `uploads` WHERE `hash` = OLD.`hash`)
		AND NOT EXISTS (SELECT 1 FROM `media_uses` WHERE `hash` = OLD.`hash`);
END;
