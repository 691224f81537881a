package io.github.uidkit.hibernate.internal.field;

import java.util.ArrayList;
import java.util.List;

/** What must be undone in objects if one transaction does not commit. It is used by that transaction's thread alone. */
public final class UndoLog {
    private final List<Runnable> actions = new ArrayList<>();

    public void add(Runnable undo) {
        actions.add(undo);
    }

    /** The present position, for {@link #undoTo}. */
    public int position() {
        return actions.size();
    }

    /** Undoes everything after a position, the latest first. */
    public void undoTo(int position) {
        while (actions.size() > position) {
            actions.remove(actions.size() - 1).run();
        }
    }

    /** A commit whose outcome is unknown counts as a rollback, since a number that is kept wrongly is issued twice. */
    public void end(boolean committed) {
        if (committed) {
            actions.clear();
        } else {
            undoTo(0);
        }
    }
}
