CREATE TABLE `banks` (
	`topic_id` integer PRIMARY KEY NOT NULL,
	`questions` text DEFAULT '[]' NOT NULL,
	`askings` text DEFAULT '{}' NOT NULL,
	FOREIGN KEY (`topic_id`) REFERENCES `topics`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
DROP INDEX `topics_by_student`;--> statement-breakpoint
ALTER TABLE `topics` ADD `wrong_choices` text;--> statement-breakpoint
ALTER TABLE `topics` ADD `bank_size` integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE `topics` ADD `card_key` text;--> statement-breakpoint
CREATE INDEX `cards_by_due_day` ON `topics` (`student_id`,`due_day`) WHERE card_key is not null;--> statement-breakpoint
CREATE INDEX `cards_by_last_day` ON `topics` (`student_id`,`last_day`,`total_reviews`) WHERE card_key is not null;--> statement-breakpoint
CREATE INDEX `topics_by_student` ON `topics` (`student_id`,`card_key`);--> statement-breakpoint
ALTER TABLE `students` ADD `card_limit` integer DEFAULT 100 NOT NULL;--> statement-breakpoint
ALTER TABLE `students` ADD `new_card_limit` integer DEFAULT 20 NOT NULL;--> statement-breakpoint
-- A word list's entry was a topic named after its question, cut to 100 UTF-16 units.
UPDATE `topics` SET `card_key` = 'word:' || `prompt` || '#0'
WHERE `answer` IS NOT NULL AND (`name` = `prompt` OR (length(`name`) >= 50 AND `name` = substr(`prompt`, 1, length(`name`) - 1) || '…'));--> statement-breakpoint
-- A daily limit that the student chose was the pace of their words.
UPDATE `students` SET `card_limit` = `daily_limit`, `new_card_limit` = `daily_limit`
WHERE `daily_limit` != 3 AND `id` IN (SELECT `student_id` FROM `topics` WHERE `card_key` IS NOT NULL);
