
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
INSERT INTO uid_record VALUES ('default', 'time-based; bits 31/0/12/20; tick 1000ms; epoch 2026-01-01T00:00:00Z; assigner leased');
INSERT INTO uid_record VALUES ('daily#origin', '2026-12-27T00:00 1 -999999999-01-01T00:00');
INSERT INTO uid_record VALUES ('keyed#origin', '2026-01-01T00:00 1 -999999999-01-01T00:00');
INSERT INTO uid_record VALUES ('plain#origin', '2000-01-01T00:00 1 -999999999-01-01T00:00');
INSERT INTO uid_record VALUES ('counter', 'counted; table uid_counter; tag counter; increment 1; offset 1');
INSERT INTO uid_record VALUES ('daily', 'serial; pattern {yyyyMMdd}{0000}');
INSERT INTO uid_record VALUES ('keyed', 'serial; pattern {key}-{yyyy}-{0000}');
INSERT INTO uid_record VALUES ('plain', 'serial; pattern {0000}');
INSERT INTO uid_record VALUES ('segment', 'counted; table uid_counter; tag segment; increment 1; offset 1');
INSERT INTO uid_record VALUES ('default#recovery:0', 'a0df1e14-fb5f-4948-9feb-155c7f28b414;a4a92c8b0b7ff422;0;1798357987508;0-31/1800000;done;31134197 31130627 31132399 0-4');
INSERT INTO uid_record VALUES ('segment#recovery', 'c34609ed-05b3-4eec-9788-720179adfa07;a4a92c8b0b7ff422;0;1798357987536;75a49f33;done;1002001');
INSERT INTO uid_record VALUES ('counter#recovery', 'd0deec80-6996-4224-89e2-3e1a93e12563;a4a92c8b0b7ff422;0;1798357987570;391755fc;done;10004');
INSERT INTO uid_record VALUES ('daily/', '2026-12-27T00:00 whole 2026-12-27T00:00');
INSERT INTO uid_record VALUES ('daily#recovery', 'c2acc578-fa5f-421f-9a12-1a98cd0129da;a4a92c8b0b7ff422;0;1798357987624;serial;done;tqog00=104 tqmlc0=101');
INSERT INTO uid_record VALUES ('plain#recovery', 'ded2fbef-9968-4069-a632-d92bc6fee833;a4a92c8b0b7ff422;0;1798357987701;serial;done;fnmqo0=104');
INSERT INTO uid_record VALUES ('keyed/bj.3', '2026-01-01T00:00 whole 2026-01-01T00:00');
INSERT INTO uid_record VALUES ('keyed#recovery', '37ee88e4-b905-44c6-ad6c-a473275b94bf;a4a92c8b0b7ff422;0;1798357987752;serial;done;t85s00=100 spduo0=100');
INSERT INTO uid_worker_node VALUES ('default', 0, 0, 1658513632, '28dcf35a-eaef-4550-b9a9-a791f741b746', 31134197, 'vm', 4677);
INSERT INTO uid_worker_node VALUES ('default', 0, 1, 1361482510, '', 31134197, '(recovery)', 0);
INSERT INTO uid_worker_node VALUES ('default', 0, 2, 1363012880, '', 31134197, '(recovery)', 0);
INSERT INTO uid_worker_node VALUES ('default', 0, 3, 2056035111, '', 31134197, '(recovery)', 0);
INSERT INTO uid_worker_node VALUES ('default', 0, 4, 1967125201, '', 31134197, '(recovery)', 0);
INSERT INTO uid_worker_node VALUES ('default', 0, 5, 2, '', 31132387, 'vm', 4677);
INSERT INTO uid_worker_claim VALUES ('default', 0, 0, 1, -1, 31132387, 'vm', 4677);
INSERT INTO uid_worker_claim VALUES ('default', 0, 1, 1361482510, -1, 0, '(recovery)', 0);
INSERT INTO uid_worker_claim VALUES ('default', 0, 2, 1363012880, -1, 0, '(recovery)', 0);
INSERT INTO uid_worker_claim VALUES ('default', 0, 3, 2056035111, -1, 0, '(recovery)', 0);
INSERT INTO uid_worker_claim VALUES ('default', 0, 4, 1967125201, -1, 0, '(recovery)', 0);
INSERT INTO uid_worker_claim VALUES ('default', 0, 5, 1, -1, 31132387, 'vm', 4677);
INSERT INTO uid_counter VALUES ('serial:daily:2026-12-26T00:00', 101, 1, NULL, '2026-12-27 07:53:07.65195');
INSERT INTO uid_counter VALUES ('serial:keyed:skip:2026-01-01T00:00', 100, 1, NULL, '2026-12-27 07:53:07.766235');
INSERT INTO uid_counter VALUES ('serial:keyed:skip:2025-01-01T00:00', 100, 1, NULL, '2026-12-27 07:53:07.766235');
INSERT INTO uid_counter VALUES ('counter', 10007, 1000, NULL, '2026-12-27 07:53:07.906522');
INSERT INTO uid_counter VALUES ('segment', 1004001, 1000, NULL, '2026-12-27 07:53:07.906522');
INSERT INTO uid_counter VALUES ('serial:daily:2026-12-27T00:00', 107, 1, NULL, '2026-12-27 07:53:07.917279');
INSERT INTO uid_counter VALUES ('serial:plain', 107, 1, NULL, '2026-12-27 07:53:07.926705');
INSERT INTO uid_counter VALUES ('serial:keyed:2026-01-01T00:00:bj.3', 7, 1, NULL, '2026-12-27 07:53:07.935093');
