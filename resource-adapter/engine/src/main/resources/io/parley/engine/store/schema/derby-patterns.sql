-- Triggers and other programs send by inserting here. The id comes last, and gives the order.
CREATE TABLE parley.outbox (
    ${outbox},
    body_text CLOB(16M),
    body BLOB(16M),
    id BIGINT GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    CONSTRAINT outbox_has_body_or_body_text CHECK (body IS NULL OR body_text IS NULL)
);
