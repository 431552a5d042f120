CREATE TABLE `questions` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`topic_id` integer NOT NULL,
	`position` integer NOT NULL,
	`prompt` text NOT NULL,
	`answer` text NOT NULL,
	`wrong_choices` text NOT NULL,
	`answer_index` integer,
	`explanation` text,
	`asked_at` integer,
	`was_wrong` integer,
	`missed_day` integer,
	FOREIGN KEY (`topic_id`) REFERENCES `topics`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `questions_by_topic` ON `questions` (`topic_id`,`position`);--> statement-breakpoint
CREATE INDEX `missed_questions` ON `questions` (`topic_id`,`missed_day`) WHERE missed_day is not null;--> statement-breakpoint
DROP INDEX `topics_by_student`;--> statement-breakpoint
DROP INDEX `cards_by_due_day`;--> statement-breakpoint
DROP INDEX `cards_by_last_day`;--> statement-breakpoint
ALTER TABLE `topics` ADD `note` text;--> statement-breakpoint
ALTER TABLE `topics` ADD `kind` text DEFAULT 'topic' NOT NULL;--> statement-breakpoint
ALTER TABLE `topics` ADD `source_key` text;--> statement-breakpoint
ALTER TABLE `topics` ADD `ordinal` integer;--> statement-breakpoint
ALTER TABLE `topics` ADD `question_count` integer DEFAULT 0 NOT NULL;--> statement-breakpoint
CREATE INDEX `topics_by_student` ON `topics` (`student_id`,`kind`);--> statement-breakpoint
CREATE INDEX `cards_by_due_day` ON `topics` (`student_id`,`due_day`) WHERE kind = 'card';--> statement-breakpoint
CREATE INDEX `cards_by_last_day` ON `topics` (`student_id`,`last_day`,`total_reviews`) WHERE kind = 'card';--> statement-breakpoint
-- A teacher's mark was stored as an import.
UPDATE `history` SET `source` = 'teacher'
WHERE `source` = 'import' AND `id` IN (SELECT `given`.`value` ->> 'entryId' FROM `followers`, json_each(`delivered`) AS `given`);
