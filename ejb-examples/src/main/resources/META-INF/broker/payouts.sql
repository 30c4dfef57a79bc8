CREATE MESSAGE TYPE [//payouts/Pay];
CREATE MESSAGE TYPE [//payouts/Overdue];
CREATE CONTRACT [//payouts/Paying] ([//payouts/Pay] SENT BY INITIATOR, [//payouts/Overdue] SENT BY INITIATOR);

CREATE QUEUE PayoutQueue WITH ACTIVATION (MAX_RATE = 5 PER SECOND), POISON_MESSAGE_HANDLING (ACTION = PARK);
CREATE SERVICE [//payouts/Office] ON QUEUE PayoutQueue;
CREATE SERVICE [//payouts/Payer] ON QUEUE PayoutQueue ([//payouts/Paying]);

-- A payout that is not made within a day leaves a reminder here, for a person to look at.
CREATE QUEUE OverduePayoutQueue;
CREATE SERVICE [//payouts/Clerk] ON QUEUE OverduePayoutQueue ([//payouts/Paying]);

CREATE TOPIC PayoutReceipts FROM SERVICE [//payouts/Office] WITH RETENTION = 30 DAYS;

-- The bookkeeper answers requests for the number of payouts made, and publishes each day's after midnight.
CREATE MESSAGE TYPE [//payouts/Count];
CREATE MESSAGE TYPE [//payouts/CloseDay];
CREATE CONTRACT [//payouts/Bookkeeping] (
    [//payouts/Count] SENT BY ANY, [//payouts/CloseDay] SENT BY INITIATOR);
CREATE QUEUE PayoutBookQueue WITH ACTIVATION (MAX_QUEUE_READERS = 1);
CREATE SERVICE [//payouts/Bookkeeper] ON QUEUE PayoutBookQueue ([//payouts/Bookkeeping]);
CREATE TOPIC PayoutDays FROM SERVICE [//payouts/Bookkeeper] WITH RETENTION = 365 DAYS;
CREATE SCHEDULE PayoutDayEnd CRON '0 0 * * *' FROM SERVICE [//payouts/Office] TO SERVICE '//payouts/Bookkeeper'
    ON CONTRACT [//payouts/Bookkeeping] MESSAGE TYPE [//payouts/CloseDay] WITH MISSED = EACH;
