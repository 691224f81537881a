CREATE TABLE IF NOT EXISTS customer (
    id BIGINT PRIMARY KEY,
    number VARCHAR(32) NOT NULL UNIQUE,
    referrer_id BIGINT,
    name VARCHAR(200)
);
