CREATE TABLE IF NOT EXISTS uid_record (
    record_key VARCHAR(100) NOT NULL PRIMARY KEY,
    content VARCHAR(1000) NOT NULL
);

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
);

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
);

CREATE TABLE IF NOT EXISTS uid_counter (
    biz_tag VARCHAR(128) NOT NULL PRIMARY KEY,
    max_id BIGINT DEFAULT 1 NOT NULL,
    step INT NOT NULL,
    description VARCHAR(256),
    update_time TIMESTAMP DEFAULT CURRENT_TIMESTAMP NOT NULL
);

CREATE TABLE IF NOT EXISTS uid_schema (
    version INT NOT NULL PRIMARY KEY
);

INSERT INTO uid_schema (version) VALUES (1) ON CONFLICT DO NOTHING;
INSERT INTO uid_record VALUES ('#store', 'c252d573-df40-4588-bf4a-954f359b45c4');
INSERT INTO uid_record VALUES ('backfill:a54ba39ceebbcc3f:0-31', 'counted; table uid_counter; tag backfill:a54ba39ceebbcc3f:0-31:23058405:33554432; increment 1; offset 1');
INSERT INTO uid_record VALUES ('backfill:a54ba39ceebbcc3f:0-31#recovery', '4bc02a98-05eb-4b9c-b619-3019c727b54b;bf640d8814f81a2c,!d7891cc2/NONE/0/9bed9b558081fe11.8bdfa2d346ab7a77/8d800487585be217;0;1798898470155;;done;2098177');
INSERT INTO uid_record VALUES ('backfill:a54ba39ceebbcc3f:0-31#seed', '23058405');
INSERT INTO uid_record VALUES ('counter', 'counted; table uid_counter; tag counter; increment 1; offset 1');
INSERT INTO uid_record VALUES ('counter#recovery', '8efc5fbc-55f5-4955-b31c-2b08d6cad33f;bf640d8814f81a2c,!e976cfd9/NONE/0/9bed9b558081fe11.8bdfa2d346ab7a77/8d800487585be217;0;1798898470163;;done;10004');
INSERT INTO uid_record VALUES ('default', 'time-based; bits 31/0/12/20; tick 1000ms; epoch 2026-01-01T00:00:00Z; assigner leased');
INSERT INTO uid_record VALUES ('default#recovery:0', '0aa06cac-48be-45e2-8f3d-ab0d8b7c3a70;bf640d8814f81a2c,!a0f95ec9/NONE/0/9bed9b558081fe11.8bdfa2d346ab7a77/8d800487585be217;0;1798898470170;30-31/0,0-31/1800000,2049439490/-1;done;31674680 31671050 31672882 30-31 0-2');
INSERT INTO uid_record VALUES ('keyed', 'serial; pattern {key}-{yyyy}-{0000}');
INSERT INTO uid_record VALUES ('keyed#origin', '2027-01-01T00:00 1 -999999999-01-01T00:00');
INSERT INTO uid_record VALUES ('keyed#recovery', 'b5b69a1a-f53f-4fe1-8a5e-ca47f997ec5c;bf640d8814f81a2c,!ef0b4260/NONE/0/9bed9b558081fe11.8bdfa2d346ab7a77/8d800487585be217;0;1798898470179;;done;tqxpc0=100 t85s00=100');
INSERT INTO uid_record VALUES ('keyed/bj.3', '2027-01-01T00:00 whole 2027-01-01T00:00');
INSERT INTO uid_record VALUES ('segment', 'counted; table uid_counter; tag segment; increment 1; offset 1');
INSERT INTO uid_record VALUES ('segment#recovery', '59ca78a0-3de1-40e5-92e3-d17c4e2365e7;bf640d8814f81a2c,!42d802b6/NONE/0/9bed9b558081fe11.8bdfa2d346ab7a77/8d800487585be217;0;1798898470195;;done;1002001');
INSERT INTO uid_worker_node VALUES ('default', 0, 0, 1353065995, '', 31674680, '(recovery)', 0);
INSERT INTO uid_worker_node VALUES ('default', 0, 1, 2105283055, '', 31674680, '(recovery)', 0);
INSERT INTO uid_worker_node VALUES ('default', 0, 2, 1961582615, '', 31674680, '(recovery)', 0);
INSERT INTO uid_worker_node VALUES ('default', 0, 3, 2, '', 31672870, 'vm', 7858);
INSERT INTO uid_worker_node VALUES ('default', 0, 30, 1157062753, '', 31674680, '(recovery)', 0);
INSERT INTO uid_worker_node VALUES ('default', 0, 31, 1813011168, '', 31674680, '(recovery)', 0);
INSERT INTO uid_worker_claim VALUES ('default', 0, 0, 1353065995, -1, 0, '(recovery)', 0);
INSERT INTO uid_worker_claim VALUES ('default', 0, 1, 2105283055, -1, 0, '(recovery)', 0);
INSERT INTO uid_worker_claim VALUES ('default', 0, 2, 1961582615, -1, 0, '(recovery)', 0);
INSERT INTO uid_worker_claim VALUES ('default', 0, 3, 1, -1, 31672870, 'vm', 7858);
INSERT INTO uid_worker_claim VALUES ('default', 0, 30, 1157062753, 31672870, 31672871, '(recovery)', 0);
INSERT INTO uid_worker_claim VALUES ('default', 0, 30, 1, -1, 31672870, 'vm', 7858);
INSERT INTO uid_worker_claim VALUES ('default', 0, 31, 1813011168, -1, 0, '(recovery)', 0);
INSERT INTO uid_counter VALUES ('backfill:a54ba39ceebbcc3f:0-31:23058405:33554432', 2099201, 512, NULL, '2027-01-02 14:01:10.247346');
INSERT INTO uid_counter VALUES ('counter', 10007, 1000, NULL, '2027-01-02 14:01:10.250294');
INSERT INTO uid_counter VALUES ('segment', 1004001, 1000, NULL, '2027-01-02 14:01:10.233701');
INSERT INTO uid_counter VALUES ('serial:keyed:2027-01-01T00:00:bj.3', 7, 1, NULL, '2027-01-02 14:01:10.250866');
INSERT INTO uid_counter VALUES ('serial:keyed:skip:2026-01-01T00:00', 100, 1, NULL, '2027-01-02 14:01:10.190051');
INSERT INTO uid_counter VALUES ('serial:keyed:skip:2027-01-01T00:00', 100, 1, NULL, '2027-01-02 14:01:10.186219');
