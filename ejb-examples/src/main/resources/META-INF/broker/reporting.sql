-- What both servers define. Each adds its own certificate, endpoint and route, from reporting/*.sql.
CREATE MESSAGE TYPE [//reporting/Customers];
CREATE MESSAGE TYPE [//reporting/Sales];
CREATE MESSAGE TYPE [//reporting/Payments];
CREATE MESSAGE TYPE [//reporting/Copied];
CREATE MESSAGE TYPE [//reporting/Failed];
CREATE CONTRACT [//reporting/Copy] (
    [//reporting/Customers] SENT BY INITIATOR,
    [//reporting/Sales] SENT BY INITIATOR,
    [//reporting/Payments] SENT BY INITIATOR,
    [//reporting/Copied] SENT BY TARGET,
    [//reporting/Failed] SENT BY TARGET);

CREATE QUEUE ReceiptQueue WITH ACTIVATION (MAX_QUEUE_READERS = 2), POISON_MESSAGE_HANDLING (ACTION = PARK);
CREATE QUEUE CopyQueue WITH ACTIVATION (MAX_QUEUE_READERS = 4), POISON_MESSAGE_HANDLING (ACTION = PARK);

CREATE USER Production WITHOUT LOGIN;
CREATE USER Reporting WITHOUT LOGIN;
CREATE SERVICE [//reporting/Source] AUTHORIZATION Production ON QUEUE ReceiptQueue;
CREATE SERVICE [//reporting/Warehouse] AUTHORIZATION Reporting ON QUEUE CopyQueue ([//reporting/Copy]);
