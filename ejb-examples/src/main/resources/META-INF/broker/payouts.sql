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
