package io.github.uidkit.internal.recovery;

import io.github.uidkit.internal.recovery.RecoveryRecord.Trouble;
import io.github.uidkit.store.AfterFailover;
import io.github.uidkit.store.Incarnation;

/**
 * What a process must do next about one name's recovery record. {@link #of} is a pure function, and {@link Recovery} does
 * the reading and writing round it, asking again after each write until the answer is to proceed, wait or refuse.
 *
 * @param record the stored record together with what this process knows; for a write, the record to store
 */
record RecoveryDecision(Outcome outcome, RecoveryRecord record) {
    enum Outcome {
        /** The stored record is in order. The process may reserve under it. */
        PROCEED,

        /** The record lacks something that other processes must learn, such as a worker range or trouble found. Store it. */
        WRITE,

        /** Writes may have been lost. Work out what to skip, and store that plan. */
        PLAN,

        /** A plan is stored, and is not yet marked as done. Carry it out, whoever made it. */
        REPAIR,

        /** Another server may be taking this name's writes too. Hold back for a moment, and look again. */
        WAIT,

        /** Nothing may be reserved until a person runs {@code uid recover}. */
        REFUSE
    }

    /** What is known of a second server that takes the name's writes. */
    enum Rival {
        NONE,

        /** Another process has just moved the record to another server, although this process's server never stopped. */
        SUSPECTED,

        PROVED
    }

    /**
     * All that a decision depends on.
     *
     * @param stored the record in the store; or, if it has none, the first record that the name would get
     * @param isStored whether the store has the record
     * @param found the stored record, with any trouble added that this process has seen and the store has not been told of
     * @param server the store's incarnation now
     * @param isCounter whether the name's IDs are a counter's values, which repeat as soon as the counter does
     * @param byHand whether this process is carrying out an operator's {@code uid recover}
     * @param abandoned whether the name's processes fell silent without closing, as they seem to in an old copy of the store
     * @param rival it is looked into only if {@link #mayHaveRival}
     * @param enrolment it is worked out only if {@link #mayEnrol}
     */
    record Situation(
            RecoveryRecord stored,
            boolean isStored,
            RecoveryRecord found,
            Incarnation server,
            AfterFailover policy,
            boolean isCounter,
            boolean byHand,
            boolean abandoned,
            Rival rival,
            Recoverer.Enrolment enrolment) {

        Situation with(Rival evidence) {
            RecoveryRecord known = evidence == Rival.PROVED ? found.with(Trouble.RIVALS, 0) : found;
            return new Situation(
                    stored, isStored, known, server, policy, isCounter, byHand, abandoned, evidence, enrolment);
        }

        Situation with(Recoverer.Enrolment own) {
            return new Situation(stored, isStored, found, server, policy, isCounter, byHand, abandoned, rival, own);
        }

        private Trouble trouble() {
            return found.note().trouble();
        }

        private boolean trustsStore() {
            return policy == AfterFailover.TRUST;
        }

        /** Whether the server is no longer the one on which the record was last in order. */
        private boolean serverChanged() {
            return !trustsStore() && !stored.covers(server);
        }

        /** A change of server may be a failover, or may be two servers that take the record from each other in turn. */
        boolean mayHaveRival() {
            return serverChanged() && !byHand && trouble() != Trouble.RIVALS;
        }

        /** Whether the store shows that it may have lost writes. */
        private boolean showsLoss() {
            // When two servers are known to take writes, the record moves between them all the time. The name is then
            // recovered once on each server, and not again at each return, which would skip IDs without end.
            boolean backFromRival = trouble() == Trouble.RIVALS && stored.hasLeft(server);
            return (serverChanged() && !backFromRival) || (trouble() == Trouble.LOST && !trustsStore());
        }

        /** Whether an operator has asked for a recovery, through this process or through the record. */
        private boolean isOrdered() {
            return byHand || found.note().asked();
        }

        /** An abandoned note is no proof of a loss, since a crash leaves one too. So it never makes a name wait for a person. */
        boolean mayHaveLostWrites() {
            return showsLoss() || isOrdered() || (abandoned && !trustsStore());
        }

        boolean isOnlySuspected() {
            return !showsLoss() && !isOrdered();
        }

        /** Whether other processes may have been given the very numbers that this one has in hand. */
        boolean haltsCounter() {
            return isCounter && trouble().compareTo(Trouble.DAMAGED) >= 0;
        }

        private boolean needsPerson() {
            return !byHand && (haltsCounter() || (showsLoss() && !isOrdered() && policy == AfterFailover.STOP));
        }

        /** Whether the process will write under the record, or plan from it, and so must be among its entries. */
        boolean mayEnrol() {
            return rival != Rival.SUSPECTED && stored.done() && !needsPerson();
        }

        /** Whether the lost writes may be older than the last recovery, which otherwise bounds what must be skipped. */
        boolean lossMayBeOld() {
            return isOrdered() || wasMissedByLastRecovery();
        }

        /** Whether the last recovery did not know of this process's worker range, and so closed nothing in it. */
        private boolean wasMissedByLastRecovery() {
            return enrolment.missedByLastRecovery() && !trustsStore();
        }

        /** A recovery clears all trouble but a rival, which only an operator can say has gone. */
        Trouble troubleAfterRecovery() {
            return trouble() == Trouble.RIVALS && !byHand ? Trouble.RIVALS : Trouble.NONE;
        }
    }

    static RecoveryDecision of(Situation now) {
        if (now.rival == Rival.SUSPECTED) {
            return new RecoveryDecision(Outcome.WAIT, now.found);
        }
        if (!now.stored.done()) {
            return new RecoveryDecision(Outcome.REPAIR, now.found);
        }
        if (now.needsPerson()) {
            // Before refusing, store the trouble, so that it stops every other process too.
            boolean told = now.found.note().equals(now.stored.note());
            return new RecoveryDecision(told ? Outcome.REFUSE : Outcome.WRITE, now.found);
        }
        RecoveryRecord enrolled = now.found.withEntries(now.enrolment.entries());
        if (now.mayHaveLostWrites() || now.wasMissedByLastRecovery()) {
            return new RecoveryDecision(Outcome.PLAN, enrolled);
        }
        // A restart that lost nothing still changes what the server says of itself. Store its new description, since
        // the next restart will be compared with that.
        boolean sameData = now.stored.covers(now.server) && !now.server.text().isEmpty();
        RecoveryRecord current = sameData ? enrolled.on(now.server) : enrolled;
        return new RecoveryDecision(
                now.isStored && current.equals(now.stored) ? Outcome.PROCEED : Outcome.WRITE, current);
    }
}
