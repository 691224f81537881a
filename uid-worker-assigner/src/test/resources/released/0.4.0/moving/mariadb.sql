CREATE TABLE IF NOT EXISTS uid_record (
    record_key VARCHAR(100) NOT NULL PRIMARY KEY,
    content VARCHAR(1000) NOT NULL
) ENGINE = InnoDB DEFAULT CHARACTER SET utf8mb4 COLLATE utf8mb4_bin;

CREATE TABLE IF NOT EXISTS uid_worker_node (
    name VARCHAR(64) NOT NULL,
    datacenter BIGINT NOT NULL,
    worker BIGINT NOT NULL,
    version BIGINT NOT NULL,
    owner VARCHAR(64) NOT NULL,
    mark BIGINT NOT NULL,
    host VARCHAR(64) NOT NULL,
    pid BIGINT NOT NULL,
    PRIMARY KEY (name, datacenter, worker)
) ENGINE = InnoDB DEFAULT CHARACTER SET utf8mb4 COLLATE utf8mb4_bin;

CREATE TABLE IF NOT EXISTS uid_worker_claim (
    name VARCHAR(64) NOT NULL,
    datacenter BIGINT NOT NULL,
    worker BIGINT NOT NULL,
    version BIGINT NOT NULL,
    inherited_mark BIGINT NOT NULL,
    first_tick BIGINT NOT NULL,
    host VARCHAR(64) NOT NULL,
    pid BIGINT NOT NULL,
    PRIMARY KEY (name, datacenter, worker, version)
) ENGINE = InnoDB DEFAULT CHARACTER SET utf8mb4 COLLATE utf8mb4_bin;

CREATE TABLE IF NOT EXISTS uid_counter (
    biz_tag VARCHAR(128) NOT NULL PRIMARY KEY,
    max_id BIGINT DEFAULT 1 NOT NULL,
    step INT NOT NULL,
    description VARCHAR(256),
    update_time TIMESTAMP DEFAULT CURRENT_TIMESTAMP NOT NULL
) ENGINE = InnoDB DEFAULT CHARACTER SET utf8mb4 COLLATE utf8mb4_bin;

CREATE TABLE IF NOT EXISTS uid_schema (
    version INT NOT NULL PRIMARY KEY
) ENGINE = InnoDB DEFAULT CHARACTER SET utf8mb4 COLLATE utf8mb4_bin;

INSERT IGNORE INTO uid_schema (version) VALUES (1);
INSERT INTO uid_record VALUES ('#arrival:9ec9b878-6dbc-452f-b441-941a19a9db89', 'a2f4483e-aeeb-43ab-afb0-ecc70f9ad681 2c5f245c-f834-4cae-9c5a-98f416b8cb70');
INSERT INTO uid_record VALUES ('#store', 'dee74a1a-695d-4ec2-aa37-2a9d429206af');
INSERT INTO uid_record VALUES ('backfill:a54ba39ceebbcc3f:0-31', 'arriving by move 9ec9b878-6dbc-452f-b441-941a19a9db89; counted; table uid_counter; tag backfill:a54ba39ceebbcc3f:0-31:24537183:33554432; increment 1; offset 1');
INSERT INTO uid_record VALUES ('backfill:a54ba39ceebbcc3f:0-31#recovery', 'f80c7e57-4242-4563-bdf7-77bab1da6ca5;b7b74676743e6a3f,b0e553ca38ad89ed,!64f5aa50/NONE/0/86f96bf68c57c07f.854d86f52be2249e/938c1cf4afa51b1f;0;0;;done;');
INSERT INTO uid_record VALUES ('backfill:a54ba39ceebbcc3f:0-31#seed', '24537183');
INSERT INTO uid_record VALUES ('counter', 'arriving by move 9ec9b878-6dbc-452f-b441-941a19a9db89; counted; table uid_counter; tag counter; increment 1; offset 1');
INSERT INTO uid_record VALUES ('counter#recovery', '61d7867c-906c-4398-b827-9598b1f133d1;b7b74676743e6a3f,b0e553ca38ad89ed,!62ad1b79/NONE/0/86f96bf68c57c07f.854d86f52be2249e/938c1cf4afa51b1f;0;0;;done;');
INSERT INTO uid_record VALUES ('default', 'arriving by move 9ec9b878-6dbc-452f-b441-941a19a9db89; time-based; bits 31/0/12/20; tick 1000ms; epoch 2026-01-01T00:00:00Z; assigner leased');
INSERT INTO uid_record VALUES ('default#recovery:0', '7137afa2-0456-4287-bd9d-969190a91d3e;b7b74676743e6a3f,b0e553ca38ad89ed,!19771e48/NONE/0/86f96bf68c57c07f.854d86f52be2249e/938c1cf4afa51b1f;0;0;29-31/0,0-31/1800000,427236936/-1;done;');
INSERT INTO uid_record VALUES ('keyed', 'arriving by move 9ec9b878-6dbc-452f-b441-941a19a9db89; serial; pattern {key}-{yyyy}-{0000}');
INSERT INTO uid_record VALUES ('keyed#origin', '2027-01-01T00:00 1 -999999999-01-01T00:00');
INSERT INTO uid_record VALUES ('keyed#recovery', '6c7283e2-37f2-4d1d-b9da-8ecdfe634d13;b7b74676743e6a3f,b0e553ca38ad89ed,!d2e44b/NONE/0/86f96bf68c57c07f.854d86f52be2249e/938c1cf4afa51b1f;0;0;;done;');
INSERT INTO uid_record VALUES ('keyed/bj.3', '2027-01-01T00:00 whole 2027-01-01T00:00');
INSERT INTO uid_record VALUES ('segment', 'arriving by move 9ec9b878-6dbc-452f-b441-941a19a9db89; counted; table uid_counter; tag segment; increment 1; offset 1');
INSERT INTO uid_record VALUES ('segment#recovery', 'e8e2cdb0-8ceb-46d6-99c0-af9dde563e0e;b7b74676743e6a3f,b0e553ca38ad89ed,!1d675d87/NONE/0/86f96bf68c57c07f.854d86f52be2249e/938c1cf4afa51b1f;0;0;;done;');
INSERT INTO uid_worker_node VALUES ('default', 0, 29, 2, '', 31672875, 'vm', 7858);
INSERT INTO uid_worker_claim VALUES ('default', 0, 29, 1, -1, 31672875, 'vm', 7858);
INSERT INTO uid_counter VALUES ('backfill:a54ba39ceebbcc3f:0-31:24537183:33554432', 1025, 1000, NULL, '2027-01-02 14:01:16');
INSERT INTO uid_counter VALUES ('counter', 4, 1000, NULL, '2027-01-02 14:01:16');
INSERT INTO uid_counter VALUES ('segment', 4001, 1000, NULL, '2027-01-02 14:01:16');
INSERT INTO uid_counter VALUES ('serial:keyed:2027-01-01T00:00:bj.3', 4, 1000, NULL, '2027-01-02 14:01:16');
