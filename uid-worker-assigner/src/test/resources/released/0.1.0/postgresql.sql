CREATE TABLE public.uid_counter (
    biz_tag character varying(128) NOT NULL,
    max_id bigint DEFAULT 1 NOT NULL,
    step integer NOT NULL,
    description character varying(256),
    update_time timestamp without time zone DEFAULT CURRENT_TIMESTAMP NOT NULL
);
CREATE TABLE public.uid_record (
    record_key character varying(100) NOT NULL,
    content character varying(1000) NOT NULL
);
CREATE TABLE public.uid_schema (
    version integer NOT NULL
);
CREATE TABLE public.uid_worker_claim (
    name character varying(64) NOT NULL,
    datacenter bigint NOT NULL,
    worker bigint NOT NULL,
    version bigint NOT NULL,
    inherited_mark bigint NOT NULL,
    first_tick bigint NOT NULL,
    host character varying(64) NOT NULL,
    pid bigint NOT NULL
);
CREATE TABLE public.uid_worker_node (
    name character varying(64) NOT NULL,
    datacenter bigint NOT NULL,
    worker bigint NOT NULL,
    version bigint NOT NULL,
    owner character varying(64) NOT NULL,
    mark bigint NOT NULL,
    host character varying(64) NOT NULL,
    pid bigint NOT NULL
);
INSERT INTO public.uid_counter VALUES ('segment', 1001, 1000, NULL, '2026-12-26 11:28:30.915868');
INSERT INTO public.uid_counter VALUES ('counter', 4, 1000, NULL, '2026-12-26 11:28:33.079311');
INSERT INTO public.uid_counter VALUES ('serial:daily:2026-12-26T00:00', 4, 1, NULL, '2026-12-26 11:28:35.279998');
INSERT INTO public.uid_counter VALUES ('serial:plain', 4, 1, NULL, '2026-12-26 11:28:37.304075');
INSERT INTO public.uid_record VALUES ('default', 'time-based; bits 31/0/12/20; tick 1000ms; epoch 2026-01-01T00:00:00Z; assigner leased');
INSERT INTO public.uid_record VALUES ('segment', 'counted; table uid_counter; tag segment; increment 1; offset 1');
INSERT INTO public.uid_record VALUES ('counter', 'counted; table uid_counter; tag counter; increment 1; offset 1');
INSERT INTO public.uid_record VALUES ('daily', 'serial; pattern {yyyyMMdd}{0000}');
INSERT INTO public.uid_record VALUES ('plain', 'serial; pattern {0000}');
INSERT INTO public.uid_schema VALUES (1);
INSERT INTO public.uid_worker_claim VALUES ('default', 0, 0, 1, -1, 31058908, 'vm', 14679);
INSERT INTO public.uid_worker_node VALUES ('default', 0, 0, 2, '', 31058908, 'vm', 14679);
ALTER TABLE ONLY public.uid_counter
    ADD CONSTRAINT uid_counter_pkey PRIMARY KEY (biz_tag);
ALTER TABLE ONLY public.uid_record
    ADD CONSTRAINT uid_record_pkey PRIMARY KEY (record_key);
ALTER TABLE ONLY public.uid_schema
    ADD CONSTRAINT uid_schema_pkey PRIMARY KEY (version);
ALTER TABLE ONLY public.uid_worker_claim
    ADD CONSTRAINT uid_worker_claim_pkey PRIMARY KEY (name, datacenter, worker, version);
ALTER TABLE ONLY public.uid_worker_node
    ADD CONSTRAINT uid_worker_node_pkey PRIMARY KEY (name, datacenter, worker);
