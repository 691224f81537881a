package io.github.uidkit.layout;

import io.github.uidkit.error.UidSettingsException;

/**
 * The widths of an ID's fields, from high to low, and the arithmetic that packs and unpacks them.
 *
 * @param timeBits width of the tick, at least 1
 * @param datacenterBits width of the datacenter number, which may be 0
 * @param workerBits width of the worker number, which may be 0
 * @param seqBits width of the sequence, which may be 0
 * @param shardBits width of the shard, which a caller's key fills: 0 to 16
 */
public record BitsAllocator(int timeBits, int datacenterBits, int workerBits, int seqBits, int shardBits) {
    /** Refuses widths that do not fit a positive {@code long}. */
    public BitsAllocator {
        long total = (long) timeBits + datacenterBits + workerBits + seqBits + shardBits;
        if (shardBits < 0 || shardBits > 16) {
            throw new UidSettingsException("A shard of " + shardBits + " bits is out of bounds. Use 0 to 16.");
        }
        if (timeBits < 1 || datacenterBits < 0 || workerBits < 0 || seqBits < 0 || total > Long.SIZE - 1) {
            throw new UidSettingsException("The widths " + timeBits + "/" + datacenterBits + "/" + workerBits + "/"
                    + seqBits + " do not fit. Give time at least 1 bit, no field less than 0, and at most 63 in all.");
        }
    }

    /** Widths with no shard. */
    public BitsAllocator(int timeBits, int datacenterBits, int workerBits, int seqBits) {
        this(timeBits, datacenterBits, workerBits, seqBits, 0);
    }

    /** The same widths with the shard cut off. */
    public BitsAllocator withoutShard() {
        return new BitsAllocator(timeBits, datacenterBits, workerBits, seqBits);
    }

    public long maxShard() {
        return ones(shardBits);
    }

    public long shardOf(long uid) {
        return uid & maxShard();
    }

    public int totalBits() {
        return timeBits + timeShift();
    }

    public long maxTick() {
        return ones(timeBits);
    }

    public long maxDatacenter() {
        return ones(datacenterBits);
    }

    public long maxWorker() {
        return ones(workerBits);
    }

    public long maxSequence() {
        return ones(seqBits);
    }

    /**
     * Packs four fields into an ID, whose shard is 0.
     *
     * @throws IllegalArgumentException if a value does not fit its field: none is ever masked
     */
    public long allocate(long tick, long datacenter, long worker, long sequence) {
        return fit("tick", tick, timeBits) << timeShift()
                | fit("datacenter", datacenter, datacenterBits) << (workerBits + seqBits + shardBits)
                | fit("worker", worker, workerBits) << (seqBits + shardBits)
                | fit("sequence", sequence, seqBits) << shardBits;
    }

    public long tickOf(long uid) {
        return uid >> timeShift();
    }

    public long datacenterOf(long uid) {
        return (uid >> (workerBits + seqBits + shardBits)) & maxDatacenter();
    }

    public long workerOf(long uid) {
        return (uid >> (seqBits + shardBits)) & maxWorker();
    }

    public long sequenceOf(long uid) {
        return (uid >> shardBits) & maxSequence();
    }

    /** The widths as time/datacenter/worker/sequence, such as {@code 31/0/12/20}, and then the shard's if there is one. */
    @Override
    public String toString() {
        return timeBits + "/" + datacenterBits + "/" + workerBits + "/" + seqBits
                + (shardBits > 0 ? "/" + shardBits : "");
    }

    private int timeShift() {
        return datacenterBits + workerBits + seqBits + shardBits;
    }

    private static long ones(int bits) {
        return ~(-1L << bits);
    }

    private static long fit(String field, long value, int bits) {
        if (value >>> bits != 0) {
            throw new IllegalArgumentException(
                    "The " + field + " " + value + " does not fit " + bits + " bits. Use 0 to " + ones(bits) + ".");
        }
        return value;
    }
}
