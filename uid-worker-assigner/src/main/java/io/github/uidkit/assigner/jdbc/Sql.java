package io.github.uidkit.assigner.jdbc;

import io.github.uidkit.store.WorkerClaim;
import io.github.uidkit.store.WorkerNodeTable;
import io.github.uidkit.store.WorkerRow;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.ibatis.annotations.Arg;
import org.apache.ibatis.annotations.Delete;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Options;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;

/**
 * Every statement of the SQL store; the same text runs on each database. Values are always bound. The one thing spliced
 * in is a counter table's name, which the settings have checked to be a plain identifier.
 */
interface Sql {
    String SCOPE = " WHERE name = #{name} AND datacenter = #{datacenter}";
    String SPAN = " FROM uid_worker_node" + SCOPE + " AND worker BETWEEN #{low} AND #{high}";
    String ROW = "SELECT worker, version, owner, mark, host, pid";

    @Select("SELECT COALESCE(MAX(version), 0) FROM uid_schema")
    int schemaVersion();

    @Select("SELECT content FROM uid_record WHERE record_key = #{key}")
    Optional<String> record(String key);

    @Insert("INSERT INTO uid_record (record_key, content) VALUES (#{key}, #{text})")
    int insertRecord(String key, String text);

    @Select(ROW + SPAN + " ORDER BY worker")
    List<WorkerRow> workers(String name, long datacenter, long low, long high);

    @Select(ROW + SPAN + " AND mark < #{tick} ORDER BY worker LIMIT #{limit}")
    List<WorkerRow> passedWorkers(String name, long datacenter, long low, long high, long tick, int limit);

    @Select(
            "SELECT COUNT(*) AS total, COUNT(CASE WHEN mark >= #{tick} THEN 1 END) AS busy, COALESCE(MAX(worker), -1) AS highest"
                    + SPAN)
    @Arg(column = "total", javaType = long.class)
    @Arg(column = "busy", javaType = long.class)
    @Arg(column = "highest", javaType = long.class)
    Counts countWorkers(String name, long datacenter, long low, long high, long tick);

    @Insert(
            "INSERT INTO uid_worker_node (name, datacenter, worker, version, owner, mark, host, pid) VALUES (#{name}, #{datacenter},"
                    + " #{row.worker}, #{row.version}, #{row.owner}, #{row.mark}, #{row.host}, #{row.pid})")
    int insertWorker(String name, long datacenter, WorkerRow row);

    @Update(
            "UPDATE uid_worker_node SET version = #{row.version}, owner = #{row.owner}, mark = #{row.mark}, host = #{row.host}, pid = #{row.pid}"
                    + SCOPE + " AND worker = #{row.worker} AND version + 1 = #{row.version}")
    int updateWorker(String name, long datacenter, WorkerRow row);

    @Insert(
            "INSERT INTO uid_worker_claim (name, datacenter, worker, version, inherited_mark, first_tick, host, pid) VALUES (#{name},"
                    + " #{datacenter}, #{claim.worker}, #{claim.version}, #{claim.inheritedMark}, #{claim.firstTick}, #{claim.host}, #{claim.pid})")
    int insertClaim(String name, long datacenter, WorkerClaim claim);

    @Select("SELECT worker, version, inherited_mark, first_tick, host, pid FROM uid_worker_claim" + SCOPE
            + " AND worker = #{worker} ORDER BY version")
    List<WorkerClaim> claims(String name, long datacenter, long worker);

    @Select("SELECT max_id FROM ${table} WHERE biz_tag = #{tag}")
    Optional<Long> counter(String table, String tag);

    @Insert(
            "INSERT INTO ${table} (biz_tag, max_id, step, update_time) VALUES (#{tag}, #{value}, #{step}, CURRENT_TIMESTAMP)")
    int insertCounter(String table, String tag, long value, int step);

    @Update("UPDATE ${table} SET max_id = max_id + #{amount}, update_time = CURRENT_TIMESTAMP WHERE biz_tag = #{tag}")
    int addToCounter(String table, String tag, long amount);

    @Select("SELECT biz_tag FROM ${table} WHERE biz_tag LIKE #{pattern}")
    List<String> tags(String table, String pattern);

    @Delete("DELETE FROM ${table} WHERE biz_tag = #{tag}")
    int deleteCounter(String table, String tag);

    /** TYPE 2 is what Baidu writes for a plain host. */
    @Insert("INSERT INTO WORKER_NODE (HOST_NAME, PORT, TYPE, LAUNCH_DATE, MODIFIED, CREATED)"
            + " VALUES (#{host}, #{process}, 2, CURRENT_DATE, CURRENT_TIMESTAMP, CURRENT_TIMESTAMP)")
    @Options(useGeneratedKeys = true, keyProperty = "key.id", keyColumn = "id")
    int insertNode(String host, String process, Map<String, Number> key);

    @Select("SELECT MAX(ID) FROM WORKER_NODE")
    Optional<Long> highestNode();

    @Select("SELECT ID, HOST_NAME, PORT FROM WORKER_NODE WHERE ID BETWEEN #{low} AND #{high} ORDER BY ID")
    List<WorkerNodeTable.Node> nodes(long low, long high);

    /** What one pass over a range of worker rows tells. */
    record Counts(long total, long busy, long highest) {}
}
