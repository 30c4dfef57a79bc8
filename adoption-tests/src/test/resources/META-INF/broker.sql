CREATE MESSAGE TYPE [//shop/Reserve] VALIDATION = WELL_FORMED_XML;
CREATE MESSAGE TYPE [//shop/Reserved] VALIDATION = WELL_FORMED_XML;
CREATE MESSAGE TYPE [//shop/Price];
CREATE CONTRACT [//shop/Reservation] (
    [//shop/Reserve] SENT BY INITIATOR, [//shop/Reserved] SENT BY TARGET, [//shop/Price] SENT BY INITIATOR);
CREATE QUEUE OrderQueue;
CREATE QUEUE StockQueue;
CREATE SERVICE [//shop/Orders] ON QUEUE OrderQueue;
CREATE SERVICE [//shop/Stock] ON QUEUE StockQueue ([//shop/Reservation]);
