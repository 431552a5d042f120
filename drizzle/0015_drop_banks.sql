DROP TABLE `banks`;--> statement-breakpoint
ALTER TABLE `topics` DROP COLUMN `prompt`;--> statement-breakpoint
ALTER TABLE `topics` DROP COLUMN `answer`;--> statement-breakpoint
ALTER TABLE `topics` DROP COLUMN `wrong_choices`;--> statement-breakpoint
ALTER TABLE `topics` DROP COLUMN `bank_size`;--> statement-breakpoint
ALTER TABLE `topics` DROP COLUMN `card_key`;