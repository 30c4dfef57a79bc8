CREATE MESSAGE TYPE [//market/Price];
CREATE CONTRACT [//market/Feed] ([//market/Price] SENT BY INITIATOR);

CREATE QUEUE DeskQueue WITH ACTIVATION (MAX_QUEUE_READERS = 2), POISON_MESSAGE_HANDLING (ACTION = DEAD_LETTER);
CREATE SERVICE [//market/Exchange] ON QUEUE DeskQueue;
CREATE SERVICE [//market/Archive] ON QUEUE DeskQueue ([//market/Feed]);
CREATE SERVICE [//market/Metals] ON QUEUE DeskQueue ([//market/Feed]);
CREATE SERVICE [//market/Jewellers] ON QUEUE DeskQueue ([//market/Feed]);
CREATE SERVICE [//market/Bakers] ON QUEUE DeskQueue ([//market/Feed]);
CREATE SERVICE [//market/Night] ON QUEUE DeskQueue ([//market/Feed]);

CREATE TOPIC Prices FROM SERVICE [//market/Exchange] ON CONTRACT [//market/Feed];
CREATE SUBSCRIPTION Archive ON TOPIC Prices TO SERVICE '//market/Archive';
CREATE SUBSCRIPTION Metals ON TOPIC Prices TO SERVICE '//market/Metals' WHERE market = 'metal';
CREATE SUBSCRIPTION Jewellers ON TOPIC Prices TO SERVICE '//market/Jewellers' WHERE market = 'metal';
CREATE SUBSCRIPTION Bakers ON TOPIC Prices TO SERVICE '//market/Bakers' WHERE market = 'grain' AND region = 'europe';
