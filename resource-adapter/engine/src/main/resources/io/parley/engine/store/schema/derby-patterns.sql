-- Triggers and other programs send by inserting here. The id comes last, and gives the order.
CREATE TABLE parley.outbox (
    from_service VARCHAR(128) NOT NULL,
    to_service VARCHAR(256) NOT NULL,
    contract_name VARCHAR(128) NOT NULL,
    message_type VARCHAR(128) NOT NULL,
    message_key VARCHAR(256),
    content_type VARCHAR(256),
    headers VARCHAR(32000),
    body_text CLOB(16M),
    body BLOB(16M),
    id BIGINT GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    CONSTRAINT outbox_has_body_or_body_text CHECK (body IS NULL OR body_text IS NULL)
);
