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
INSERT INTO uid_record VALUES ('#store', '5ddef04b-e9b9-40fe-8a4b-70e3796b7c17');
INSERT INTO uid_record VALUES ('backfill:a54ba39ceebbcc3f:0-31', 'counted; table uid_counter; tag backfill:a54ba39ceebbcc3f:0-31:12960965:33554432; increment 1; offset 1');
INSERT INTO uid_record VALUES ('backfill:a54ba39ceebbcc3f:0-31#recovery', '297c2090-3dff-47a5-a529-7a59cf757c90;a4e5f28c795e7048,!a7c638e5/NONE/0/8710323844724e9c.95cf2c03885e3753/a6e89ba41260d635;0;1798898470859;;done;2098177');
INSERT INTO uid_record VALUES ('backfill:a54ba39ceebbcc3f:0-31#seed', '12960965');
INSERT INTO uid_record VALUES ('counter', 'counted; table uid_counter; tag counter; increment 1; offset 1');
INSERT INTO uid_record VALUES ('counter#recovery', '616d5d89-fc50-44e6-a35d-8f2365536905;a4e5f28c795e7048,!76064445/NONE/0/8710323844724e9c.95cf2c03885e3753/a6e89ba41260d635;0;1798898470865;;done;10004');
INSERT INTO uid_record VALUES ('default', 'time-based; bits 31/0/12/20; tick 1000ms; epoch 2026-01-01T00:00:00Z; assigner leased');
INSERT INTO uid_record VALUES ('default#recovery:0', 'f9fe7d4b-c066-4fa3-921e-12849dc397b1;a4e5f28c795e7048,!fcaa9c5c/NONE/0/8710323844724e9c.95cf2c03885e3753/a6e89ba41260d635;0;1798898470870;2-31/0,0-31/1800000,274708029/-1;done;31674680 31671050 31672882 2-6');
INSERT INTO uid_record VALUES ('keyed', 'serial; pattern {key}-{yyyy}-{0000}');
INSERT INTO uid_record VALUES ('keyed#origin', '2027-01-01T00:00 1 -999999999-01-01T00:00');
INSERT INTO uid_record VALUES ('keyed#recovery', 'e3481519-373c-4d95-91a1-cd8d32fd37c9;a4e5f28c795e7048,!831a2e12/NONE/0/8710323844724e9c.95cf2c03885e3753/a6e89ba41260d635;0;1798898470878;;done;tqxpc0=100 t85s00=100');
INSERT INTO uid_record VALUES ('keyed/bj.3', '2027-01-01T00:00 whole 2027-01-01T00:00');
INSERT INTO uid_record VALUES ('segment', 'counted; table uid_counter; tag segment; increment 1; offset 1');
INSERT INTO uid_record VALUES ('segment#recovery', '97e0e8f5-db09-484b-93ed-1c6e81808b28;a4e5f28c795e7048,!69b1ff9f/NONE/0/8710323844724e9c.95cf2c03885e3753/a6e89ba41260d635;0;1798898470888;;done;1002001');
INSERT INTO uid_worker_node VALUES ('default', 0, 2, 1557260431, '', 31674680, '(recovery)', 0);
INSERT INTO uid_worker_node VALUES ('default', 0, 3, 1536524710, '', 31674680, '(recovery)', 0);
INSERT INTO uid_worker_node VALUES ('default', 0, 4, 1453410130, '', 31674680, '(recovery)', 0);
INSERT INTO uid_worker_node VALUES ('default', 0, 5, 1538090543, '', 31674680, '(recovery)', 0);
INSERT INTO uid_worker_node VALUES ('default', 0, 6, 1158345958, '', 31674680, '(recovery)', 0);
INSERT INTO uid_worker_node VALUES ('default', 0, 7, 2, '', 31672870, 'vm', 7858);
INSERT INTO uid_worker_claim VALUES ('default', 0, 2, 1, -1, 31672870, 'vm', 7858);
INSERT INTO uid_worker_claim VALUES ('default', 0, 2, 1557260431, 31672870, 31672871, '(recovery)', 0);
INSERT INTO uid_worker_claim VALUES ('default', 0, 3, 1536524710, -1, 0, '(recovery)', 0);
INSERT INTO uid_worker_claim VALUES ('default', 0, 4, 1453410130, -1, 0, '(recovery)', 0);
INSERT INTO uid_worker_claim VALUES ('default', 0, 5, 1538090543, -1, 0, '(recovery)', 0);
INSERT INTO uid_worker_claim VALUES ('default', 0, 6, 1158345958, -1, 0, '(recovery)', 0);
INSERT INTO uid_worker_claim VALUES ('default', 0, 7, 1, -1, 31672870, 'vm', 7858);
INSERT INTO uid_counter VALUES ('backfill:a54ba39ceebbcc3f:0-31:12960965:33554432', 2099201, 512, NULL, '2027-01-02 14:01:10');
INSERT INTO uid_counter VALUES ('counter', 10007, 1000, NULL, '2027-01-02 14:01:10');
INSERT INTO uid_counter VALUES ('segment', 1004001, 1000, NULL, '2027-01-02 14:01:10');
INSERT INTO uid_counter VALUES ('serial:keyed:2027-01-01T00:00:bj.3', 7, 1, NULL, '2027-01-02 14:01:10');
INSERT INTO uid_counter VALUES ('serial:keyed:skip:2026-01-01T00:00', 100, 1, NULL, '2027-01-02 14:01:10');
INSERT INTO uid_counter VALUES ('serial:keyed:skip:2027-01-01T00:00', 100, 1, NULL, '2027-01-02 14:01:10');
